//! A sample as the turns that a statement's page shows, and a command's parts as the kit has them.

use std::path::Path;

use bytesize::ByteSize;
use rookery_course::{KEEPS_FOLDER, Problem, PublicSample, TestFile};
use rookery_files::{Error, base};
use rookery_results::{Locale, Message, Sample, Turn, words};

/// `None` if it has nothing to show.
pub(super) fn shown(
    problem: &Problem,
    sample: &PublicSample,
    locale: Locale,
) -> Result<Option<Sample>, Error> {
    let read = |path: &Path| {
        let bytes = problem.read_as_given(path, false)?;
        Ok::<_, Error>(match bytes.contains(&0) {
            true => locale.say(words::binary_data(ByteSize(bytes.len() as u64))),
            false => String::from_utf8_lossy(&bytes).into_owned(),
        })
    };
    let mut turns = Vec::new();
    if let Some(path) = &sample.conversation {
        for (at, line) in read(path)?.lines().enumerate() {
            let is_input = match line.chars().next() {
                Some('<') => true,
                Some('>') => false,
                // Kattis puts dashes between two passes.
                _ if line.trim_matches(['-', ' ']).is_empty() => continue,
                _ => {
                    let why = "nobody says this line; start it with `<` if the program reads it, \
                               or with `>` if it writes it";
                    return Err(Error::at_line(path, at + 1, why));
                }
            };
            let text = format!("{}\n", &line[1..]);
            match turns.last_mut() {
                Some(Turn { is_input: last, text: said, .. }) if *last == is_input => {
                    *said += &text
                }
                _ => turns.push(Turn { is_input, label: None, text }),
            }
        }
    } else {
        for (path, is_input) in sample.shown.iter().zip([true, false]) {
            let text = path.as_deref().map(read).transpose()?;
            turns.extend(
                text.filter(|it| (is_input && sample.command.is_none()) || !it.is_empty())
                    .map(|text| Turn { is_input, label: None, text }),
            );
        }
    }
    if let Some((line, command)) = &sample.command {
        let turn = |is_input, label, text| Turn { is_input, label: Some(label), text };
        let files = |files: &[TestFile], is_input, label: fn(String) -> Message| {
            let files = files.iter().filter(|(name, _)| base(name) != KEEPS_FOLDER);
            let each =
                files.map(|(name, path)| Ok(turn(is_input, label(name.clone()), read(path)?)));
            each.collect::<Result<Vec<_>, Error>>()
        };
        turns.splice(..0, files(&command.files, true, words::given_file)?);
        turns.insert(0, turn(true, words::command(), line.clone()));
        if let Some(text) = command.stderr.as_deref().map(read).transpose()? {
            turns.extend((!text.is_empty()).then(|| turn(false, words::stderr(), text)));
        }
        turns.extend(files(&command.expected, false, words::left_file)?);
        let status = Some(command.keys.status).filter(|&status| status != 0);
        turns.extend(status.map(|it| turn(false, words::exit_status_label(), it.to_string())));
    }
    Ok((!turns.is_empty()).then(|| Sample { name: sample.name.to_string(), turns }))
}

/// The files of a sample's command, each by what follows the sample's name and a dot.
pub(super) fn parts(
    problem: &Problem,
    sample: &PublicSample,
) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let Some((_, command)) = &sample.command else {
        return Ok(Vec::new());
    };
    // The keys are written anew, since the teacher's comments are not for students.
    let mut parts = vec![("toml".to_owned(), command.keys.text().into_bytes())];
    for (name, path) in &command.files {
        parts.push((format!("files/{name}"), problem.read_as_given(path, false)?));
    }
    // What is expected is right as it is stored too, so it stays so.
    let expected = command.expected.iter().map(|(name, path)| (format!("expected/{name}"), path));
    for (ending, path) in expected.chain(command.stderr.iter().map(|path| ("err".to_owned(), path)))
    {
        parts.push((ending, std::fs::read(path).map_err(Error::io(path, "read it"))?));
    }
    Ok(parts)
}
