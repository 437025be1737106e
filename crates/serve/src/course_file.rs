//! Writing the staff's changes into `course.toml`, which stays the one definition.

use std::fs;

use rookery_course::Course;
use rookery_files::{Clue, Error, Staging, unix_text};
use rookery_results::RubricItem;
use toml_edit::{Array, Datetime, DocumentMut, InlineTable, Item, Table, TableLike, Value, value};

/// Gives `student` this deadline in `homework`, or with none takes theirs away. `is_theirs` knows the
/// other names under which they may have one.
pub(crate) fn set_extension(
    course: &Course,
    homework: &str,
    (student, is_theirs): (&str, impl Fn(&str) -> bool),
    deadline: Option<Datetime>,
) -> Result<(), Error> {
    edit(course, homework, |keys| {
        let extensions = keys.entry("extensions").or_insert(Item::Value(InlineTable::new().into()));
        let table = extensions.as_table_like_mut().ok_or("`extensions` is no table")?;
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
        Ok(())
    })
}

pub(crate) fn set_published(
    course: &Course,
    homework: &str,
    is_published: bool,
) -> Result<(), Error> {
    edit(course, homework, |keys| {
        set(keys, "published", is_published.into());
        Ok(())
    })
}

/// Adds the item to `part`; or if it `is_new` no more, changes the one that has its ID.
pub(crate) fn set_item(
    course: &Course,
    (homework, part): (&str, &str),
    item: &RubricItem,
    is_new: bool,
) -> Result<(), Error> {
    let is_whole = item.points.fract() == 0.0;
    let points = if is_whole { Value::from(item.points as i64) } else { item.points.into() };
    edit(course, homework, |keys| {
        let part = keys.get_mut("rubric").and_then(|all| table_with(all, "name", part));
        let items = part
            .ok_or("its rubric no longer has this part")?
            .entry("items")
            .or_insert(value(Array::new()));
        match (table_with(items, "id", &item.id), is_new) {
            (Some(known), false) => {
                set(known, "text", item.text.as_str().into());
                set(known, "points", points);
                return Ok(());
            }
            (None, true) => {}
            _ => return Err("someone has just changed its items"),
        }
        let keys = [
            ("id", item.id.as_str().into()),
            ("text", item.text.as_str().into()),
            ("points", points),
        ];
        if let Some(tables) = items.as_array_of_tables_mut() {
            tables.push(Table::from_iter(keys));
            return Ok(());
        }
        let list = items.as_array_mut().ok_or("`items` is no list")?;
        // What follows the last item, such as a comment on it, stays before the new one.
        let after = list.trailing().as_str().unwrap_or_default().trim_end().to_owned();
        list.push_formatted(
            Value::from(InlineTable::from_iter(keys)).decorated(format!("{after}\n    "), ""),
        );
        list.set_trailing("\n");
        list.set_trailing_comma(true);
        Ok(())
    })
}

/// The one in a list of tables, however that is written, in which `key` is `text`.
fn table_with<'t>(list: &'t mut Item, key: &str, text: &str) -> Option<&'t mut dyn TableLike> {
    let is_it = |it: &Item| it.get(key).and_then(Item::as_str).map(str::trim) == Some(text.trim());
    let at = (0..).map_while(|at| list.get(at)).position(is_it)?;
    list.get_mut(at)?.as_table_like_mut()
}

/// It keeps a comment beside the old value.
fn set(table: &mut dyn TableLike, key: &str, mut new: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            new.decor_mut().clone_from(old.decor());
            *old = new;
        }
        None => drop(table.insert(key, Item::Value(new))),
    }
}

/// Changes the keys of a homework. The file keeps its comments, encoding and line ends.
fn edit(
    course: &Course,
    homework: &str,
    change: impl FnOnce(&mut dyn TableLike) -> Result<(), &'static str>,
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
    change(keys).map_err(broken)?;

    let text = document.to_string().replace('\n', if is_crlf { "\r\n" } else { "\n" });
    let bytes = match encoding.encode(&text) {
        (own, _, false) if !has_mark => own.into_owned(),
        // UTF-16 cannot be written, and an old encoding may lack a letter of the change.
        _ => format!("\u{feff}{text}").into_bytes(),
    };
    staging.add(&name.to_string_lossy(), bytes)?;
    staging.publish()
}
