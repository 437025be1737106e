//! A problem's pages in the kit, with the files that they link to.

use std::path::Path;

use rookery_course::Problem;
use rookery_files::Error;
use rookery_results::{Sample, Statement, StatementVersion, StatementWarning};

use super::Kit;

impl Kit<'_> {
    pub(super) fn add_statements(
        &mut self,
        problem: &Problem,
        samples: Vec<Sample>,
    ) -> Result<(), Error> {
        let languages = problem.allowed(self.course.languages())?.into_iter();
        let mut statement = Statement {
            problem: problem.id.clone(),
            title: problem.title.clone(),
            locale: self.course.settings().locale,
            version: StatementVersion::default(),
            others: Vec::new(),
            markdown: String::new(),
            homework: self.homework.title.clone(),
            due: self.homework.due(),
            points: self.course.settings().weight(&problem.id),
            languages: languages
                .map(|it| (it.name.clone(), it.limits(problem.rules.limits)))
                .collect(),
            files: problem
                .rules
                .files
                .iter()
                .flat_map(|list| list.entries())
                .map(str::to_owned)
                .collect(),
            forbid: problem.rules.forbid.clone(),
            input_file: problem.rules.input_file.clone(),
            output_file: problem.rules.output_file.clone(),
            samples,
            rubric: self.homework.rubric.clone(),
        };
        let mut texts = problem.statements()?;
        if texts.is_empty() {
            (self.warn)(format!("{} has no statement; write its statement.md", problem.id));
            texts.push(("statement.md".into(), String::new()));
        }
        // The course's own language comes first.
        let own = format!("statement.{}", statement.locale.code());
        texts.sort_by_key(|(name, _)| !name.starts_with(&own));
        let mut pages = Vec::new();
        let page_of = |name: &str| {
            Path::new(&name.to_lowercase()).with_extension("html").display().to_string()
        };
        let locale = statement.locale;
        let versions = StatementVersion::all(
            &Vec::from_iter(texts.iter().map(|(name, _)| page_of(name))),
            locale,
        );
        for ((name, text), version) in texts.into_iter().zip(&versions) {
            statement.locale = version.locale().unwrap_or(locale);
            statement.version = version.clone();
            statement.others = versions.iter().filter(|it| *it != version).cloned().collect();
            statement.markdown = text;
            let root = self.course.root();
            let mut page =
                rookery_report::statement(&statement, &|address| problem.picture(root, address));
            for link in page.links {
                if let Some(path) = problem.attachment(root, &link) {
                    self.copy(problem, &link, &path)?;
                } else if !self.files.contains_key(&format!("problems/{}/{link}", problem.id))
                    && !self.is_a_statement(&link)
                {
                    let before = statement.markdown.split_once(&link).map(|(before, _)| before);
                    page.warnings.push(StatementWarning {
                        line: before.map(|text| 1 + text.matches('\n').count()),
                        text: format!(
                            "`{link}` is not given out; to give a file, put it under attachments/ and link to it there"
                        ),
                    });
                }
            }
            for StatementWarning { line, text } in page.warnings {
                let line = line.map(|line| format!(":{line}")).unwrap_or_default();
                (self.warn)(format!("problems/{}/{name}{line}: {text}", problem.id));
            }
            let name = &version.page;
            let path = self.put(problem, name, page.html.into_bytes());
            pages.push(format!("[{name}](<{path}>)"));
            self.given.statements.push(path);
        }
        let title = problem.title.replace('|', "\\|");
        self.rows += &format!(
            "| `{}` | {title} | {} | {} |\n",
            problem.id,
            statement.points,
            pages.join(", ")
        );
        Ok(())
    }

    /// Whether a link leads to the page of a statement of this homework.
    fn is_a_statement(&self, link: &str) -> bool {
        let (folder, name) = link.rsplit_once('/').unwrap_or((".", link));
        let mut ids = self.course.problem_ids().iter();
        (name.starts_with("statement.") && name.ends_with(".html"))
            && (folder == "." || ids.any(|id| folder.strip_prefix("../") == Some(id.as_str())))
    }
}
