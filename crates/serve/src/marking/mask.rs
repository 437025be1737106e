//! Hiding who a student is from their marker.

use rookery_results::Student;

const HIDDEN: &str = "▒▒▒";

/// By default it hides nothing.
#[derive(Default)]
pub(crate) struct Mask {
    /// The ID, the logins, the name, and its words apart and joined, the longest first.
    words: Vec<String>,
}

impl Mask {
    pub(crate) fn of(student: &Student, logins: &[&str]) -> Self {
        let name = student.name.as_deref().unwrap_or_default();
        let own: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
        let joined = [own.concat(), own.iter().rev().copied().collect()];
        let all = own.into_iter().chain([name, student.id.as_str(), &joined[0], &joined[1]]);
        let cases = all
            .chain(logins.iter().copied())
            .filter(|it| it.chars().count() > 1)
            .flat_map(|it| [it.to_owned(), it.to_uppercase(), it.to_lowercase()]);
        let mut words: Vec<_> = cases.map(|it| it.to_ascii_lowercase()).collect();
        words.sort_by_key(|it| std::cmp::Reverse(it.len()));
        Self { words }
    }

    /// A site puts its own words for the student, and its numbers, before a file's name.
    pub(crate) fn file_name(&self, name: &str) -> String {
        let mut ends =
            name.rmatch_indices(['_', '-']).map(|it| it.0).filter(|_| !self.words.is_empty());
        let start = ends.find(|&at| name[..at].ends_with(|c: char| c.is_ascii_digit()));
        self.over(&name[start.map_or(0, |at| at + 1)..])
    }

    /// A word is hidden where it is no part of a longer one. Chinese has no spaces to tell that by.
    pub(crate) fn over(&self, text: &str) -> String {
        self.words.iter().fold(text.to_owned(), |mut text, word| {
            let lower = text.to_ascii_lowercase();
            let goes_on = |own: Option<char>, next: Option<char>| {
                own.zip(next).is_some_and(|(a, b)| {
                    (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
                        || (a.is_ascii_digit() && b.is_ascii_digit())
                })
            };
            for (at, _) in lower.rmatch_indices(word) {
                let (before, after) = (&lower[..at], &lower[at + word.len()..]);
                if !goes_on(word.chars().next(), before.chars().next_back())
                    && !goes_on(word.chars().next_back(), after.chars().next())
                {
                    text.replace_range(at..at + word.len(), HIDDEN);
                }
            }
            text
        })
    }
}

#[cfg(test)]
mod tests {
    use rookery_results::StudentId;

    use super::*;

    #[test]
    fn a_name_is_hidden_and_a_longer_word_is_not() {
        let mask = Mask::of(
            &Student { id: StudentId::new("2301"), name: Some("Student, Nine 学生".into()) },
            &["sn9"],
        );
        assert_eq!(mask.over("SN9@example.org"), "▒▒▒@example.org");
        assert_eq!(mask.over("by NINE_student2301, 作者学生甲"), "by ▒▒▒_▒▒▒▒▒▒, 作者▒▒▒甲");
        let joined =
            Mask::of(&Student { id: StudentId::new("1"), name: Some("Élève Nine".into()) }, &[]);
        assert_eq!(joined.over("ÉlèveNine ÉLÈVE"), "▒▒▒ ▒▒▒");
        assert_eq!(mask.over("nineteen students of 12301"), "nineteen students of 12301");
        assert_eq!(mask.file_name("ninestudent_11_901_my_nine.c"), "my_▒▒▒.c");
    }
}
