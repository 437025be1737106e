//! Filling `{placeholders}` in a language's commands.

/// What the placeholders stand for. Braces around any other word stay, as a script may need them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values {
    words: Vec<(String, String)>,
    /// What `{flags}` stands for, as a word on its own.
    pub(crate) flags: Vec<String>,
    /// What `{source}` stands for as a word on its own, if not just the entry point.
    pub(crate) sources: Vec<String>,
    /// What `{tests}` stands for, as a word on its own.
    pub(crate) tests: Vec<String>,
}

impl Values {
    pub(crate) fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.words.push((format!("{{{name}}}"), value.to_string()));
        self
    }

    pub(crate) fn fill(&self, word: &str) -> String {
        self.words.iter().fold(word.to_owned(), |word, (name, value)| word.replace(name, value))
    }

    pub(crate) fn fill_all(&self, command: &[String]) -> Vec<String> {
        let spread = command.iter().flat_map(|word| match word.as_str() {
            "{flags}" => &self.flags[..],
            "{tests}" => &self.tests[..],
            "{source}" if !self.sources.is_empty() => &self.sources[..],
            _ => std::slice::from_ref(word),
        });
        spread.map(|word| self.fill(word)).collect()
    }
}
