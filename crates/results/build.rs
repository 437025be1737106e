//! Turns `messages/` into a function for each message, and fails if a translation does not fit.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use toml::de::DeTable;

/// In the order of `Locale`.
const LANGUAGES: [&str; 2] = ["en", "zh"];

fn main() {
    println!("cargo::rerun-if-changed=messages");
    let texts = LANGUAGES.map(|code| fs::read_to_string(format!("messages/{code}.toml")).unwrap());
    let tables = texts.each_ref().map(|text| DeTable::parse(text).unwrap().into_inner());
    let ids: BTreeSet<&str> = tables.iter().flatten().map(|(id, _)| &**id.get_ref()).collect();
    let (mut catalogue, mut functions) = (String::new(), String::new());
    for (at, id) in ids.iter().enumerate() {
        let forms: [&str; LANGUAGES.len()] = std::array::from_fn(|language| {
            let form = tables[language].get(*id).and_then(|form| form.get_ref().as_str());
            form.unwrap_or_else(|| panic!("messages/{}.toml lacks `{id}`", LANGUAGES[language]))
        });
        let all = forms.map(|form| form.split(['{', '}']).skip(1).step_by(2).collect::<Vec<_>>());
        let (gaps, sets) = (&all[0], all.each_ref().map(BTreeSet::from_iter));
        assert!(sets.iter().all(|set| *set == sets[0]), "the gaps of `{id}` differ: {forms:?}");
        let each = |form: &str| gaps.iter().map(|it| form.replace('_', it)).collect::<String>();
        let (takes, gives) = (each("_: impl Gap, "), each("_.message(), "));
        writeln!(catalogue, "Phrase {{ id: {id:?}, gaps: &{gaps:?}, forms: {forms:?} }},").unwrap();
        writeln!(functions, "#[doc = {:?}]", format!("`` {} ``", forms[0])).unwrap();
        writeln!(
            functions,
            "pub fn {id}({takes}) -> Message {{ CATALOGUE[{at}].with([{gives}]) }}"
        )
        .unwrap();
    }
    let code = format!("pub(super) static CATALOGUE: &[Phrase] = &[\n{catalogue}];\n{functions}");
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("words.rs"), code).unwrap();
}
