//! A package's title, statements and attachments.

use super::package::Package;
use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::split;
use crate::values::scalar;

impl Package<'_> {
    pub(super) fn statements(&self, draft: &mut Draft) -> Result {
        let name = &self.problem["name"];
        let any_language = || name.as_object()?.values().find_map(scalar);
        draft.keys.title = scalar(name).or(scalar(&name["en"])).or_else(any_language);

        let modern = self.tree.has_folder("statement");
        let folder = self.tree.folder(if modern { "statement" } else { "problem_statement" });
        let language = |file: &str| split(split(file).0).1.to_owned();
        let mut files: Vec<&str> = folder.files().filter(|it| it.starts_with("problem.")).collect();
        files.sort_by_key(|file| !["", "en"].contains(&language(file).as_str()));
        let (markdown, others): (Vec<&str>, Vec<&str>) =
            files.iter().partition(|file| file.ends_with(".md"));
        let pictures: Vec<&str> = folder.files().filter(|file| !files.contains(file)).collect();
        for file in &markdown {
            let mut text = self.text(&folder, file)?;
            for mark in ["{{nextsample}}", "{{remainingsamples}}"] {
                text = text.replace(mark, "");
            }
            for picture in &pictures {
                for before in ["](", "]: ", "src=\"", "src='"] {
                    for here in ["", "./"] {
                        text = text.replace(
                            &format!("{before}{here}{picture}"),
                            &format!("{before}statement/{picture}"),
                        );
                    }
                }
            }
            draft.add_statement(&language(file), &text)?;
        }
        for file in others.iter().chain(&pictures) {
            draft.copy(&folder, file, &format!("statement/{file}"))?;
        }
        if let Some(file) = others.first().filter(|_| markdown.is_empty()) {
            if draft.keys.title.is_none() && file.ends_with(".tex") {
                let text = folder.text(file)?;
                let after = text.split_once("\\problemname{").map(|(_, after)| after);
                let title = after.and_then(|after| after.split_once('}')).map(|(title, _)| title);
                draft.keys.title = title.filter(|title| !title.is_empty()).map(str::to_owned);
            }
            draft.add_statement("", &format!("See [{file}](statement/{file})."))?;
            draft.note(format!("statement/{file} is kept as it is, not turned into Markdown"));
        }
        // DOMjudge keeps it at the top.
        if let Some(file) =
            ["problem.pdf", "problem.html", "problem.txt"].iter().find(|it| self.tree.has(it))
        {
            draft.copy(self.tree, file, &format!("statement/{file}"))?;
            if !draft.has("statement.md") {
                draft.add_statement("", &format!("See [{file}](statement/{file})."))?;
            }
        }
        draft.copy_folder(&self.tree.folder("attachments"), "attachments")
    }
}
