//! Writing an extension into `course.toml`, which stays the one definition.

use std::fs;

use rookery_course::Course;
use rookery_files::{Clue, Error, Staging, unix_text};
use toml_edit::{Datetime, DocumentMut, InlineTable, Item, Value};

/// Gives `student` this deadline in `homework`, or with none takes theirs away. `is_theirs` knows the
/// other names under which they may have one. The file keeps its comments, encoding and line ends.
pub(crate) fn set_extension(
    course: &Course,
    homework: &str,
    (student, is_theirs): (&str, impl Fn(&str) -> bool),
    deadline: Option<Datetime>,
) -> Result<(), Error> {
    let path = course.root().join("course.toml");
    let path = path.canonicalize().map_err(Error::io(&path, "read it"))?;
    let (dir, name) = (path.parent().unwrap_or(&path), path.file_name().unwrap_or_default());
    // It holds the folder's lock, so two of the staff cannot undo each other's changes.
    let mut staging = Staging::new(dir)?;
    let bytes = fs::read(&path).map_err(Error::io(&path, "read it"))?;
    let decoded = course.settings().decoder.decode(&bytes, Clue::None);
    let (encoding, is_crlf) = (decoded.encoding, decoded.text.contains("\r\n"));
    let has_mark =
        !rookery_files::is_legacy(encoding) && !bytes.starts_with(decoded.text.as_bytes());
    let broken = |why: &str| Error::new(&path, format!("{why}; mend the file, and try again"));
    let mut document: DocumentMut = unix_text(decoded.text)
        .parse()
        .map_err(|error: toml_edit::TomlError| broken(error.message()))?;

    let keys =
        document.get_mut("assignments").and_then(|all| all.get_mut(homework)?.as_table_like_mut());
    let keys = keys.ok_or_else(|| broken(&format!("it no longer has {homework}")))?;
    let extensions = keys.entry("extensions").or_insert(Item::Value(InlineTable::new().into()));
    let table = extensions.as_table_like_mut().ok_or_else(|| broken("`extensions` is no table"))?;
    let names = table.iter().map(|(name, _)| name.to_owned());
    let theirs: Vec<_> = names.filter(|name| name == student || is_theirs(name)).collect();
    theirs.iter().for_each(|name| drop(table.remove(name)));
    deadline
        .into_iter()
        .for_each(|time| drop(table.insert(student, Item::Value(Value::from(time)))));
    extensions
        .as_inline_table_mut()
        .into_iter()
        .filter(|it| !it.is_dotted())
        .for_each(InlineTable::fmt);

    let text = document.to_string().replace('\n', if is_crlf { "\r\n" } else { "\n" });
    let bytes = match encoding.encode(&text) {
        (own, _, false) if !has_mark => own.into_owned(),
        // UTF-16 cannot be written, and an old encoding may lack a letter of the ID.
        _ => format!("\u{feff}{text}").into_bytes(),
    };
    staging.add(&name.to_string_lossy(), bytes)?;
    staging.publish()
}
