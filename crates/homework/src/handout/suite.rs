//! What a kit holds of a suite.

use std::fs;

use rookery_course::{Course, Problem};
use rookery_files::{Error, base, files_under};

/// How the names of a framework's jars start. Another jar of the course's could hold a solution.
const PUBLIC_JARS: [&str; 8] = [
    "apiguardian",
    "assertj",
    "byte-buddy",
    "hamcrest",
    "junit",
    "mockito",
    "objenesis",
    "opentest4j",
];

/// The samples' side, and the framework if the course has it. Each file has its path in the kit.
pub(super) fn files(course: &Course, problem: &Problem) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let Some(language) = problem.framework(course.languages())? else { return Ok(Vec::new()) };
    let suite = problem.suite_files(language, course.languages(), course.root())?;
    let (tests, mut files) = (format!("problems/{}/tests", problem.id), Vec::new());
    for file in suite.files.iter().filter(|file| file.is_sample) {
        problem.refuse_private(course.root(), &file.path)?;
        let bytes = problem.read_suite_file(file, language)?;
        files.push((format!("{tests}/{}", file.label), bytes));
    }
    for (name, path) in suite.brought.iter().rev() {
        files.push((format!("{tests}/sample/{name}"), problem.read_as_given(path, true)?));
    }
    let lib = course.root().join("lib");
    for path in if language.names_its_files() { files_under(&lib)? } else { Vec::new() } {
        let name = base(&path.to_string_lossy()).to_owned();
        if name.ends_with(".jar") && PUBLIC_JARS.iter().any(|start| name.starts_with(start)) {
            files.push((
                format!("lib/{name}"),
                fs::read(&path).map_err(Error::io(&path, "read it"))?,
            ));
        }
    }
    Ok(files)
}
