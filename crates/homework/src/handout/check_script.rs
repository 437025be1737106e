//! `check.py`, with the homework's problems and languages written into it.

use std::collections::BTreeMap;

use rookery_course::{LITTER, Languages, Problem, TestCommand};
use rookery_files::Error;
use rookery_results::Locale;
use serde_json::{Map, Value, json};

const SCRIPT: &str = include_str!("../../templates/kit/check.py");
const FOR_SUITES: &str = include_str!("../../templates/kit/check_suite.py");
const EMPTY: &str = r#"r"""{}""""#;

/// The keys of a language that the script reads.
const KEYS: [&str; 16] = [
    "name",
    "extensions",
    "headers",
    "sources",
    "include",
    "main_sign",
    "source",
    "entry",
    "flags",
    "build",
    "run",
    "env",
    "retries",
    "missing_library",
    "exception",
    "framework",
];

pub(super) fn text(problems: &[Problem], all: &Languages, locale: Locale) -> Result<String, Error> {
    let (mut described, mut languages) = (Map::new(), Map::new());
    for problem in problems {
        let mut limits = Vec::new();
        for language in problem.allowed(all)? {
            let mut keys = json!(language);
            for (at, retry) in language.retries.iter().enumerate() {
                keys["retries"][at]["note"] = locale.say(&retry.note).into();
            }
            let keys = KEYS.iter().map(|&key| (key.to_owned(), keys[key].clone()));
            languages.insert(language.id.clone(), Value::Object(keys.collect()));
            let own = language.limits(problem.rules.limits);
            // PyPy gets Python's provided files, unless it has its own.
            let usual = all.usual().find(|it| it.extensions.contains(&language.extensions[0]));
            limits.push(json!({
                "id": language.id,
                "folders": [&usual.unwrap_or(language).id, language.plain_id()],
                "seconds": own.time.as_secs_f64(),
                "memory_kib": own.memory.as_u64() >> 10,
            }));
        }
        let rules = problem.public_rules()?;
        let mut keys = json!({ "aliases": problem.aliases, "allowed": limits, "rules": rules });
        keys["commands"] = commands(problem)?;
        described.insert(problem.id.to_string(), keys);
    }
    let ids: Vec<_> = all.iter().map(|language| &language.id).collect();
    let has_a_suite = problems.iter().any(|problem| problem.rules.suite.is_some());
    let part = FOR_SUITES.split_once("# isort: split\n").filter(|_| has_a_suite);
    let script =
        SCRIPT.replacen("from check_suite import try_suite\n", part.map_or("", |it| it.1), 1);
    let said = script.split("say(\"").skip(1).filter_map(|call| call.split('"').next());
    let words: BTreeMap<_, _> = said.map(|id| (id, locale.form(id))).collect();
    let data = json!({
        "words": words,
        "problems": described,
        "languages": languages,
        "language_ids": ids,
        "litter": Vec::from_iter(LITTER.folders()),
    });
    // JSON never has three quotes in a row, so it cannot end the string.
    Ok(script.replacen(EMPTY, &format!("r\"\"\"{data}\"\"\""), 1))
}

/// The samples that are commands, by their names. Python reads TOML only from 3.11.
fn commands(problem: &Problem) -> Result<Value, Error> {
    let each = problem.public_samples()?.into_iter().filter_map(|sample| {
        let (line, TestCommand { keys, .. }) = sample.command?;
        let args = keys.command.is_none().then(|| keys.args());
        Some((
            sample.name.to_string(),
            json!({ "line": line, "args": args, "status": keys.status }),
        ))
    });
    Ok(Value::Object(each.collect()))
}
