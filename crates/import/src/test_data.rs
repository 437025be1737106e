//! Storing a package's tests, each input once.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use rookery_files::{Clue, Decoder, Error, hash_of_words, unix_lines};

use crate::fault::Result;
use crate::file_names::{first_free, plain_name};

/// How a file starts that Git LFS has not fetched.
const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// Files up to this size are checked for GBK and UTF-16, which takes having them in memory.
const TRANSCODED: u64 = 8 << 20;

/// An input or an answer.
#[derive(Clone, Copy)]
pub(super) enum Data<'a> {
    /// A file to keep byte for byte.
    Exact(&'a Path),
    /// A file that Windows may have saved.
    Saved(&'a Path),
    /// A file from which Polygon would take needless blanks and blank lines.
    Tidied(&'a Path),
    /// Text out of XML or JSON, which has often lost its last newline.
    Text(&'a str),
}

pub(super) struct TestData {
    dir: PathBuf,
    decoder: Decoder,
    names: HashSet<String>,
    /// The name of each stored test, by the hashes of its input and of its answer's words.
    stored: HashMap<[blake3::Hash; 2], String>,
    /// A stored name for each of the package's tests, so a shared one comes several times.
    pub(super) added: Vec<String>,
    pub(super) longest_answer: u64,
}

impl TestData {
    pub(super) fn new(dir: PathBuf, decoder: &Decoder) -> Self {
        let (names, stored, added) = Default::default();
        Self { dir, decoder: decoder.clone(), names, stored, added, longest_answer: 0 }
    }

    /// A plain name like this one that no test has, in any case.
    fn claim(&mut self, name: &str) -> String {
        let wanted = name.split('/').map(plain_name).collect::<Vec<_>>().join("/");
        let name = first_free(&wanted, |name| !self.names.contains(&name.to_lowercase()));
        self.names.insert(name.to_lowercase());
        name
    }

    /// Stores a test unless an earlier one is the same, so samples should come first. Gives the name
    /// under which it is stored.
    pub(super) fn add(&mut self, name: &str, input: Data, answer: Data) -> Result<String> {
        let name = self.claim(name);
        let path = |name: &str, extension| self.dir.join(format!("{name}.{extension}"));
        let [to_input, to_answer] = ["in", "ans"].map(|extension| path(&name, extension));
        let keep = || {
            store(input, &to_input, &self.decoder)?;
            store(answer, &to_answer, &self.decoder)?;
            let mut hasher = blake3::Hasher::new();
            hasher.update_reader(File::open(&to_input)?)?;
            let words = hash_of_words(File::open(&to_answer)?)?;
            Ok(([hasher.finalize(), words], fs::metadata(&to_answer)?.len()))
        };
        let (hashes, length) = keep().map_err(Error::io(Path::new(&name), "store this test"))?;
        self.longest_answer = self.longest_answer.max(length);

        let first = self.stored.entry(hashes).or_insert(name.clone());
        if *first != name {
            self.names.remove(&name.to_lowercase());
            // The spacing of a secret answer is to be trusted more than that of a typed sample.
            fs::rename(&to_answer, path(first, "ans"))
                .and_then(|()| fs::remove_file(&to_input))
                .map_err(Error::io(&to_input, "remove it"))?;
            // This succeeds only if the folder is now empty.
            let _ = to_input.parent().map(fs::remove_dir);
        }
        self.added.push(first.clone());
        Ok(first.clone())
    }

    /// Stores the input and the answer of a test that is a command. Two such may differ in nothing
    /// but their other parts, so none is taken for another.
    pub(super) fn add_command(
        &mut self,
        name: &str,
        input: Option<Data>,
        answer: Data,
    ) -> Result<String> {
        let name = self.claim(name);
        let path = |extension| self.dir.join(format!("{name}.{extension}"));
        input.map_or(Ok(()), |input| self.clean(input, &path("in")))?;
        self.clean(answer, &path("ans"))?;
        let length = fs::metadata(path("ans")).map_or(0, |it| it.len());
        self.longest_answer = self.longest_answer.max(length);
        self.stored.insert([blake3::hash(name.as_bytes()); 2], name.clone());
        self.added.push(name.clone());
        Ok(name)
    }

    /// Writes a file as it would be stored, but elsewhere.
    pub(super) fn clean(&self, data: Data, to: &Path) -> Result {
        Ok(store(data, to, &self.decoder).map_err(Error::io(to, "store this test"))?)
    }

    pub(super) fn stored(&self) -> Vec<&str> {
        self.stored.values().map(String::as_str).collect()
    }
}

fn store(data: Data, to: &Path, decoder: &Decoder) -> io::Result<()> {
    if let Data::Exact(path) | Data::Saved(path) = data
        && BufReader::new(File::open(path)?).fill_buf()?.starts_with(LFS_POINTER)
    {
        return Err(io::Error::other("its file only points into Git LFS; run `git lfs pull`"));
    }
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    let mut file = BufWriter::new(File::create(to)?);
    match data {
        Data::Exact(path) => io::copy(&mut File::open(path)?, &mut file).map(drop)?,
        Data::Tidied(path) => tidy(BufReader::new(File::open(path)?), &mut file)?,
        Data::Text(text) => mend_lines(text.as_bytes(), &mut file)?,
        Data::Saved(path) if fs::metadata(path)?.len() > TRANSCODED => {
            mend_lines(BufReader::new(File::open(path)?), &mut file)?;
        }
        Data::Saved(path) => {
            let bytes = fs::read(path)?;
            let decoded = decoder.decode(&bytes, Clue::None);
            // Any bytes fit an encoding of single bytes, so this may be no text at all.
            if decoded.encoding.is_single_byte() || decoded.text.contains('\u{fffd}') {
                mend_lines(&bytes[..], &mut file)?;
            } else {
                let name = to.file_name().unwrap_or_default().display();
                decoder.remember(decoded.doubt, format_args!("the test file {name}"));
                mend_lines(decoded.text.as_bytes(), &mut file)?;
            }
        }
    }
    file.flush()
}

/// Leaves one space between words, and no blank line at either end.
fn tidy(from: impl BufRead, to: &mut impl Write) -> io::Result<()> {
    let mut blank_lines = None;
    for line in from.split(b'\n') {
        let line = line?;
        let words: Vec<_> =
            line.split(|it| b" \r".contains(it)).filter(|it| !it.is_empty()).collect();
        if words.is_empty() {
            blank_lines = blank_lines.map(|count| count + 1);
        } else {
            let before = b"\n".repeat(blank_lines.replace(0).unwrap_or(0));
            to.write_all(&[before, words.join(&b' '), b"\n".into()].concat())?;
        }
    }
    Ok(())
}

/// Gives LF line ends and a last newline. Blanks stay, since another judge's input may mean them.
fn mend_lines(mut from: impl BufRead, to: &mut impl Write) -> io::Result<()> {
    if from.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
        from.consume(3);
    }
    let mut lines = Vec::new();
    while (&mut from).take(64 << 10).read_to_end(&mut lines)?
        + from.read_until(b'\n', &mut lines)?
        > 0
    {
        lines = unix_lines(lines);
        lines.extend((lines.last() != Some(&b'\n')).then_some(b'\n'));
        to.write_all(&lines)?;
        lines.clear();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_end_as_in_a_test_that_is_added() {
        let long = "1 2\r\n".repeat(40_000);
        for (saved, clean) in [
            ("5\r6\n7\r\r\n8", "5\r6\n7\n8\n"),
            ("\u{feff}5\r6\r", "5\n6\n"),
            (&long, &long.replace('\r', "")),
            ("", ""),
        ] {
            let mut mended = Vec::new();
            super::mend_lines(saved.as_bytes(), &mut mended).unwrap();
            assert_eq!(mended, clean.as_bytes());
        }
    }
}
