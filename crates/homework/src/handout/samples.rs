//! A sample as the turns that a statement's page shows.

use std::path::Path;

use rookery_course::{Problem, PublicSample};
use rookery_files::Error;
use rookery_results::{Sample, Turn};

/// `None` if it has nothing to show.
pub(super) fn shown(problem: &Problem, sample: &PublicSample) -> Result<Option<Sample>, Error> {
    let read = |path: &Path| {
        problem.read_as_given(path, false).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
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
                Some(Turn { is_input: last, text: said }) if *last == is_input => *said += &text,
                _ => turns.push(Turn { is_input, text }),
            }
        }
    } else {
        for (path, is_input) in sample.shown.iter().zip([true, false]) {
            let text = path.as_deref().map(read).transpose()?;
            turns.extend(
                text.filter(|it| is_input || !it.is_empty()).map(|text| Turn { is_input, text }),
            );
        }
    }
    Ok((!turns.is_empty()).then(|| Sample { name: sample.name.to_string(), turns }))
}
