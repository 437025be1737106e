//! The class list, and the ways of finding a student on it.

mod columns;
mod index;
mod read;

mod spreadsheet;

use std::collections::BTreeMap;

use rookery_results::{Student, StudentId};

use self::columns::{Columns, participant_parts};
use self::index::{Index, composed};
pub(crate) use self::index::{Rows, key};
pub(crate) use self::read::Table;
pub use self::spreadsheet::{Row, read as read_rows};

/// The rows of the roster; none if the course has no roster.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    students: Vec<Student>,
    /// IDs, logins and e-mail addresses as they are written.
    exact: Index,
    /// Those and any other IDs, in lower case.
    caseless: Index,
    /// The parts of e-mail addresses before the `@`, in lower case.
    mailboxes: Index,
    /// All of those by their [`key`].
    loose: Index,
    names: Index,
    /// The `ID` column of a Canvas gradebook.
    canvas_accounts: Index,
    /// The rows that have one.
    with_accounts: Rows,
    has_canvas_accounts: bool,
    /// Those of Canvas's own Test Student.
    test_accounts: Vec<String>,
    /// The N of `Participant N` in a Moodle worksheet, and the [`key`] of that word.
    participants: Index,
    participant_word: String,
    /// By [`key`], then by name.
    groups: BTreeMap<String, BTreeMap<String, Rows>>,
    groups_are_guessed: bool,
    /// Whether they are the teams of one Moodle assignment.
    groups_are_moodles: bool,
}

impl Roster {
    pub(crate) fn new(table: &Table) -> Self {
        let mut roster = Self::default();
        roster.take_on(table, (0..table.students.len()).map(Some));
        roster.students = table.students.iter().map(|(_, student)| student.clone()).collect();
        roster
    }

    /// Learns what a site's sheet calls each student, and says who each of the sheet's is. With
    /// no roster, the sheet becomes one.
    pub(crate) fn join(&mut self, sheet: &Table) -> Vec<Option<StudentId>> {
        if self.students.is_empty() {
            *self = Self::new(sheet);
            return self.students.iter().map(|student| Some(student.id.clone())).collect();
        }
        // Those of another homework's worksheet mean other people here.
        if sheet.columns.participant.is_some() {
            self.participants = Index::default();
        }
        let columns = &sheet.columns;
        let find = |(at, student): &(usize, Student)| {
            let cells = &sheet.rows[*at];
            let own = [columns.canvas_account(cells), columns.participant(cells)];
            let by_account = own[0].and_then(|account| self.canvas_account(account));
            let ids = || columns.identifiers(cells).filter(|id| !own.contains(&Some(id)));
            let by_id = ids().map(|id| self.loosely(id)).chain(by_account).find(|it| it.len() == 1);
            let by_name = || Some(self.named(student.name.as_deref()?)).filter(|it| it.len() == 1);
            let is_sure = by_id.is_some();
            let row = *by_id.or_else(by_name)?.first()?;
            // Two student numbers that differ are those of namesakes.
            let is_number = |id: &str| id.bytes().all(|byte| byte.is_ascii_digit());
            let is_another = is_number(self.students[row].id.as_str()) && ids().any(is_number);
            (is_sure || !is_another).then_some((row, is_sure))
        };
        let found: Vec<_> = sheet.students.iter().map(find).collect();
        // Of two rows that fit one student, only one with the student's ID is theirs.
        let is_alone = |&(row, is_sure): &(usize, bool)| {
            found.iter().flatten().filter(|other| other.0 == row && other.1 >= is_sure).count() == 1
        };
        let rows: Vec<_> = found.iter().map(|it| it.filter(is_alone).map(|it| it.0)).collect();
        self.take_on(sheet, rows.iter().copied());
        rows.into_iter().map(|row| Some(self.students[row?].id.clone())).collect()
    }

    /// `rows` has the row here of each of the table's students.
    fn take_on(&mut self, table: &Table, rows: impl Iterator<Item = Option<usize>>) {
        let is_moodles = table.columns.participant.is_some();
        let named = |(at, _): &(usize, _)| table.columns.groups(&table.rows[*at]).next().is_some();
        if is_moodles && !table.columns.groups_are_guessed && table.students.iter().any(named) {
            self.groups.clear();
        }
        let has_groups = !self.groups.is_empty();
        if !has_groups {
            self.groups_are_moodles = is_moodles;
            self.groups_are_guessed = table.columns.groups_are_guessed;
        }
        self.has_canvas_accounts |= table.columns.canvas_account.is_some();
        self.test_accounts.extend_from_slice(&table.test_accounts);
        for ((at, student), row) in table.students.iter().zip(rows) {
            let Some(row) = row else { continue };
            self.add(row, student, &table.columns, &table.rows[*at]);
            for group in table.columns.groups(&table.rows[*at]).filter(|_| !has_groups) {
                let alike = self.groups.entry(key(group)).or_default();
                alike.entry(group.replace('_', " ")).or_default().insert(row);
            }
        }
    }

    fn add(&mut self, row: usize, student: &Student, columns: &Columns, cells: &Row) {
        self.exact.add(student.id.as_str(), row);
        columns.logins(cells).for_each(|login| self.exact.add(login, row));
        for login in columns.identifiers(cells).chain([student.id.as_str()]) {
            let mailbox = login.split('@').next().unwrap_or(login);
            self.caseless.add(login.to_lowercase(), row);
            self.mailboxes.add(mailbox.to_lowercase(), row);
            self.loose.add(key(login), row);
            self.loose.add(key(mailbox), row);
        }
        // Sites disagree on whether the family name comes first.
        let name = student.name.as_deref().unwrap_or(student.id.as_str());
        let mut words: Vec<&str> = name.split([' ', ',']).collect();
        for _ in 0..words.len() {
            self.names.add(key(&words.join(" ")), row);
            words.rotate_left(1);
        }
        if let Some(account) = columns.canvas_account(cells) {
            self.canvas_accounts.add(account, row);
            self.with_accounts.insert(row);
        }
        if let Some((word, number)) = columns.participant(cells).and_then(participant_parts) {
            self.participants.add(number, row);
            self.participant_word = key(word);
        }
    }

    pub(crate) fn students(&self) -> &[Student] {
        &self.students
    }

    pub(crate) fn ids<'r>(&self, rows: impl IntoIterator<Item = &'r usize>) -> Vec<StudentId> {
        rows.into_iter().map(|&row| self.students[row].id.clone()).collect()
    }

    pub(crate) fn logins(&self, student: &StudentId) -> Vec<&str> {
        let row = self.students.iter().position(|it| it.id == *student);
        row.into_iter().flat_map(|row| self.mailboxes.texts(row)).collect()
    }

    /// Those whose ID, login or e-mail address `text` is; failing that, but for its case; failing
    /// that, whose address it begins.
    pub(crate) fn exactly(&self, text: &str) -> Rows {
        let text = composed(text);
        let lower = text.to_lowercase();
        let tiers = [(&self.exact, &text), (&self.caseless, &lower), (&self.mailboxes, &lower)];
        let mut found = tiers.into_iter().map(|(index, text)| index.rows(text));
        found.find(|rows| !rows.is_empty()).unwrap_or_default()
    }

    /// As `exactly`, or else with punctuation and leading zeros left out.
    pub(crate) fn loosely(&self, text: &str) -> Rows {
        Some(self.exactly(text))
            .filter(|rows| !rows.is_empty())
            .unwrap_or_else(|| self.loose.rows(&key(text)))
    }

    /// Those whose number, of four digits or more, is a word of `text`.
    pub(crate) fn numbered_in(&self, text: &str) -> Rows {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        let numbers = words.filter(|word| word.bytes().filter(u8::is_ascii_digit).count() >= 4);
        numbers.flat_map(|number| self.loosely(number)).collect()
    }

    /// Those of this name, with the family name first or last.
    pub(crate) fn named(&self, text: &str) -> Rows {
        self.names.rows(&key(text))
    }

    /// Whether `text` could stand for anyone.
    pub(crate) fn knows(&self, text: &str) -> bool {
        let ways = [Self::loosely, Self::numbered_in, Self::named];
        ways.iter().any(|find| !find(self, text).is_empty())
    }

    /// `None` unless the roster is a Canvas gradebook.
    pub(crate) fn canvas_account(&self, number: &str) -> Option<Rows> {
        self.has_canvas_accounts.then(|| self.canvas_accounts.rows(number))
    }

    pub(crate) fn has_account(&self, row: usize) -> bool {
        self.with_accounts.contains(&row)
    }

    pub(crate) fn is_test_account(&self, number: &str) -> bool {
        self.test_accounts.iter().any(|account| account == number)
    }

    pub(crate) fn participant(&self, number: &str) -> Rows {
        self.participants.rows(number)
    }

    /// Whether this is what Moodle calls everybody in anonymous grading.
    pub(crate) fn is_participant_word(&self, text: &str) -> bool {
        key(text) == self.participant_word
    }

    /// The members of the group of this name.
    pub(crate) fn group(&self, name: &str) -> Rows {
        if self.groups_are_guessed { Rows::new() } else { self.moodle_group(name) }
    }

    /// As `group`, for a name that Moodle wrote. Sites drop some punctuation from it.
    pub(crate) fn moodle_group(&self, name: &str) -> Rows {
        let Some(alike) = self.groups.get(&key(name)).filter(|_| !name.is_empty()) else {
            return Rows::new();
        };
        let only = alike.values().next().filter(|_| alike.len() == 1);
        alike.get(&composed(name).replace('_', " ")).or(only).cloned().unwrap_or_default()
    }

    /// The members of each group under a heading that says it is one.
    pub(crate) fn named_groups(&self) -> impl Iterator<Item = Vec<StudentId>> {
        self.groups().filter(|_| !self.groups_are_guessed).map(|rows| self.ids(rows))
    }

    /// The teacher's groups. Of its own, Moodle says itself whose work is whose.
    pub(crate) fn own_groups(&self) -> impl Iterator<Item = &Rows> {
        self.groups().filter(|_| !self.groups_are_moodles)
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = &Rows> {
        self.groups.values().flat_map(BTreeMap::values)
    }
}
