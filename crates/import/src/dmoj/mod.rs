//! DMOJ's problems, by their `init.yml`.

mod cases;

use rookery_course::{Comparison, Lines, Protocol};
use rookery_files::Error;
use serde_json::Value;

use super::code::Code;
use super::draft::Draft;
use super::file_names::{is_c, split};
use super::programs::unusable;
use super::standard::Standard;
use super::tree::Tree;
use super::values::{items, number, scalar, words};

const INIT: &str = "init.yml";
/// DMOJ takes the buffers from both sides of an interaction, if asked to.
const UNBUFFERED_C: &str = "
#include <stdio.h>
__attribute__((constructor)) static void unbuffer_stdout(void) { setvbuf(stdout, 0, _IOLBF, 0); }
";
const UNBUFFERED_PYTHON: &str = "__import__('sys').stdout.reconfigure(line_buffering=True)\n";

struct Package<'a> {
    tree: &'a Tree,
    init: Value,
}

pub(super) fn is_at(tree: &Tree) -> bool {
    tree.has(INIT)
}

pub(super) fn read(tree: &Tree, draft: &mut Draft) -> Result<(), Error> {
    let mut package = Package { tree, init: tree.yaml(INIT)? };
    package.lift_checker()?;
    let mut keys = package.init.as_object().into_iter().flat_map(|keys| keys.keys());
    if let Some(key) = keys.find(|key| {
        ["custom_judge", "symlinks", "output_only"].contains(&key.as_str()) || key.ends_with('+')
    }) {
        return Err(
            package.refuse(format!("`{key}` needs DMOJ's own code; set this problem by hand"))
        );
    }
    if let Some(bytes) = number(&package.init["output_limit_length"]) {
        draft.set_output_limit((bytes / 1024.0).ceil());
    }
    let file = |side: &str| scalar(&package.init["file_io"][side]);
    (draft.keys.input_file, draft.keys.output_file) = (file("input"), file("output"));
    let gives_points = match package.init.get("interactive") {
        Some(talker) => package.interactor(talker, draft)?,
        None => package.checker(draft)?,
    };
    package.signature(draft)?;
    package.cases(draft)?;
    if gives_points {
        draft.expect_points().map_err(|why| package.refuse(why))?;
    }
    for file in ["statement.md", "problem.md"].into_iter().filter(|file| tree.has(file)) {
        draft.add_statement("", &tree.text(file)?)?;
    }
    draft.add_models(tree)
}

impl Package<'_> {
    fn refuse(&self, message: impl Into<String>) -> Error {
        self.tree.error(INIT, message)
    }

    /// Makes the checker that all cases have the problem's own.
    fn lift_checker(&mut self) -> Result<(), Error> {
        let mut all = Vec::new();
        for unit in
            ["pretest_test_cases", "test_cases"].iter().flat_map(|key| items(&self.init[key]))
        {
            for case in unit.get("batched").map_or(std::slice::from_ref(unit), items) {
                let own = self.inherited(&[case, unit], "checker");
                all.push(if own.is_null() { "standard".into() } else { own.clone() });
            }
        }
        all.dedup();
        if all.len() > 1 {
            return Err(self.refuse(
                "the cases differ in their `checker`, and a problem has one; make them the same",
            ));
        }
        all.into_iter().for_each(|checker| self.init["checker"] = checker);
        Ok(())
    }

    /// A program from a file's name, or from a list whose first is its source.
    fn program(&self, role: &str, files: &Value) -> Result<(Code, Vec<Code>), Error> {
        let read = words(files).into_iter().map(|name| Code::read(self.tree, &name));
        let mut files = read.collect::<Result<Vec<_>, _>>()?;
        files.retain(|code| code.name != "testlib.h");
        if files.is_empty() || files[1..].iter().any(|code| is_c(&code.name)) {
            return Err(self.refuse(unusable(role, "it must have one source; join them")));
        }
        Ok((files.remove(0), files))
    }

    /// Says whether it gives points.
    fn checker(&self, draft: &mut Draft) -> Result<bool, Error> {
        let setting = &self.init["checker"];
        let (name, args) = (scalar(setting.get("name").unwrap_or(setting)), &setting["args"]);
        let floats = |mode: &str| {
            let near = Some(10f64.powi(-(number(&args["precision"]).unwrap_or(6.0) as i32)));
            Standard::tokens(
                near.filter(|_| mode != "relative"),
                near.filter(|_| mode != "absolute"),
                Lines::Filled,
            )
        };
        let standard = match name.as_deref().unwrap_or("standard") {
            "standard" => Standard::tokens(None, None, Lines::Filled),
            "floats" => floats(args["error_mode"].as_str().unwrap_or_default()),
            "floatsabs" => floats("absolute"),
            "floatsrel" => floats("relative"),
            "identical" => Standard::Compare(Comparison::Exact),
            "sorted" if args["split_on"] != "whitespace" => Standard::Script("lines-in-any-order"),
            "sorted" | "unordered" => Standard::Script("words-in-any-order"),
            "easy" => Standard::Script("letters-in-any-order"),
            "bridged" if follows_testlib(args) => {
                let (code, others) = self.program("checker", &args["files"])?;
                draft.set_checker(&code, &others, Protocol::Testlib, |why| self.refuse(why))?;
                return Ok(code.gives_points());
            }
            other => {
                let why = format!(
                    "`{other}` needs DMOJ's own code; port it to testlib's convention, as a `bridged` checker"
                );
                return Err(self.refuse(unusable("checker", &why)));
            }
        };
        standard.set(draft, |why| self.refuse(why)).map(|()| false)
    }

    /// Says whether it gives points.
    fn interactor(&self, setting: &Value, draft: &mut Draft) -> Result<bool, Error> {
        let (mut code, others) = self.program("interactor", &setting["files"])?;
        // DMOJ's default differs from testlib's only in its second argument.
        if !follows_testlib(setting)
            || (setting["type"] != "testlib" && code.text.contains("argv[2]"))
        {
            return Err(self.refuse(unusable(
                "interactor",
                "port it to testlib's convention, and say `type: testlib`",
            )));
        }
        if is_c(&code.name) {
            code.text += UNBUFFERED_C;
        }
        if self.init["unbuffered"] == true {
            for (kind, language, text) in [
                ("append", "c", UNBUFFERED_C),
                ("append", "cpp", UNBUFFERED_C),
                ("prepend", "python", UNBUFFERED_PYTHON),
            ] {
                draft.add_wrapper(kind, language, text)?;
            }
        }
        draft.set_interactor(&code, &others, |why| self.refuse(why)).map(|()| code.gives_points())
    }

    /// A submission gets the header, and its own `main` is put out of the way.
    fn signature(&self, draft: &mut Draft) -> Result<(), Error> {
        let Some(setting) = self.init.get("signature_grader") else { return Ok(()) };
        let [entry, header] = ["entry", "header"]
            .map(|key| Code::read(self.tree, &scalar(&setting[key]).unwrap_or_default()));
        let (entry, header) = (entry?, header?);
        let languages = if split(&entry.name).1 == "c" { &["c", "cpp"][..] } else { &["cpp"] };
        for &id in languages {
            for (name, text) in [
                (&format!("main.{id}"), &format!("#define SIGNATURE_GRADER\n{}", entry.text)),
                (&header.name, &header.text),
            ] {
                let to = draft.provided(Some(id), name);
                draft.write(&to, text)?;
            }
            draft.add_wrapper(
                "prepend",
                id,
                &format!(
                    "#define SIGNATURE_GRADER\n#include \"{}\"\n#define main own_main\n",
                    header.name
                ),
            )?;
        }
        draft.keys.languages = Some(languages.iter().map(|&id| id.to_owned()).collect());
        Ok(())
    }
}

fn follows_testlib(setting: &Value) -> bool {
    setting["type"].as_str().is_none_or(|kind| ["default", "testlib"].contains(&kind))
        && setting
            .get("args_format_string")
            .is_none_or(|order| order == "{input_file} {output_file} {answer_file}")
}
