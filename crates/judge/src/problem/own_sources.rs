//! The files of one of a problem's own programs.

use std::collections::btree_map::Entry;
use std::fs;
use std::path::Path;

use rookery_class::{Blob, Files, SourceSet, find_entry};
use rookery_course::Problem;
use rookery_files::{Decoder, HEADERS, extension};
use walkdir::WalkDir;

use crate::error::Abort;
use crate::program::Builder;

/// The program at `path`: a source with what it names, or a folder with all that is in it.
pub(super) fn own_sources(
    builder: &Builder,
    problem: &Problem,
    path: &Path,
) -> Result<SourceSet, Abort> {
    let (decoder, include) = (&problem.decoder, builder.include_dir());
    if !path.is_dir() {
        let source = decoder.read_own_source(path).map_err(Abort::because)?;
        let (extension, texts) = (&extension(&path.to_string_lossy()), vec![source.text.clone()]);
        let beside = companions(
            path,
            &[path.parent().unwrap_or(path), &include],
            extension,
            texts,
            decoder,
        )?;
        return Ok(SourceSet::single(builder.language(extension)?, &source.text, beside));
    }
    let (mut files, mut languages) = (Files::new(), Vec::new());
    let walk = WalkDir::new(path).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b".")) {
        let file = entry.map_err(std::io::Error::from)?.into_path();
        let name = file.strip_prefix(path).unwrap_or(&file).display().to_string();
        if builder.languages.is_code(&name) && file.is_file() {
            languages.extend(builder.languages.of_file(&name));
            files.insert(name, Blob::new(decoder.read_own_text(&file)?));
        } else if file.is_file() {
            files.insert(name, Blob::new(fs::read(&file)?));
        }
    }
    languages.sort_by_key(|language| &language.id);
    languages.dedup_by_key(|language| &language.id);
    let [language] = languages[..] else {
        return Err(Abort::JudgeError("its folder must hold sources in one language".into()));
    };
    let entry = find_entry(language, "", &files, &files).map_err(Abort::because)?;
    let texts = files.values().map(|blob| blob.text().to_owned()).collect();
    let mut all = companions(path, &[&include], &language.extensions[0], texts, decoder)?;
    all.extend(files);
    Ok(SourceSet::several(language, all, entry))
}

/// The headers or modules in `folders` that the `unread` texts of the program at `path` mention,
/// directly or through another.
///
/// The rest are left out, so that editing a generator does not discard a checker's results.
fn companions(
    path: &Path,
    folders: &[&Path],
    extension: &str,
    mut unread: Vec<String>,
    decoder: &Decoder,
) -> Result<Files, Abort> {
    let kinds: &[&str] = if extension == "py" { &["py"] } else { &HEADERS };
    let beside =
        folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let is_kind =
        |other: &Path| kinds.iter().any(|kind| other.extension().is_some_and(|own| own == *kind));
    let mut unused: Vec<_> =
        beside.filter(|other| other != path && is_kind(other) && other.is_file()).collect();

    let mut found = Files::new();
    while let Some(text) = unread.pop() {
        let naming: Vec<_> = text
            .lines()
            .filter(|line| line.contains("import") || line.contains("include"))
            .collect();
        let is_named = |other: &mut std::path::PathBuf| {
            let stem = other.file_stem().unwrap_or_default().to_string_lossy();
            naming.iter().any(|line| line.contains(&*stem))
        };
        for other in unused.extract_if(.., is_named) {
            let name = other.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if let Entry::Vacant(slot) = found.entry(name) {
                let text = decoder.read_own_text(&other)?;
                slot.insert(Blob::new(&text));
                unread.push(text);
            }
        }
    }
    Ok(found)
}
