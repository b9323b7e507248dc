//! What conditions, actions and briefing actions have in common: the way to and from their records.

use std::fmt::Debug;

use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use crate::EncodeError;
use crate::field::{self, Fields};
use crate::table::{Arg, List, Row, Value};

/// Converts between a typed value and the numbers of its arguments. Only the table implements it.
#[allow(unreachable_pub, reason = "seals `Statement`")]
pub trait Sealed<Record>: Sized {
    fn from_numbers(row: &Row, next: impl FnMut() -> u32) -> Self;
    fn to_numbers(&self, put: impl FnMut(u32)) -> Result<&'static Row, Record>;
    fn raw(record: Record) -> Self;
}

/// A [`Condition`](crate::Condition), [`Action`](crate::Action) or [`BriefingAction`](crate::BriefingAction).
pub trait Statement: Sealed<Self::Record> + Copy + Debug + Eq {
    /// The form in the file.
    type Record: FromBytes + IntoBytes + Immutable + Copy;

    /// Its part of the table.
    const LIST: List;

    /// The row of its type, unless it is raw.
    fn row(&self) -> Option<&'static Row> {
        self.to_numbers(|_| {}).ok()
    }

    /// Its arguments with their values, for code that treats all types alike. A raw one has none.
    fn args(&self) -> impl Iterator<Item = (&'static Arg, Value)> + use<Self> {
        let (args, numbers) = numbers(self).map_or((&[][..], [0; MOST_ARGS]), |(row, numbers)| (row.args, numbers));
        args.iter().zip(numbers).map(|(arg, number)| (arg, arg.kind.value(number)))
    }
}

const MOST_ARGS: usize = 8;

fn numbers<T: Statement>(statement: &T) -> Result<(&'static Row, [u32; MOST_ARGS]), T::Record> {
    let mut numbers = [0; MOST_ARGS];
    let mut free = numbers.iter_mut();
    let row = statement.to_numbers(|number| free.next().into_iter().for_each(|slot| *slot = number))?;
    Ok((row, numbers))
}

/// A condition or action in a trigger's list, where it may be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<T> {
    /// What it tests or does.
    pub kind: T,
    /// The game passes over a disabled entry, so a disabled condition counts as true.
    pub disabled: bool,
}

impl<T: Statement> From<T> for Entry<T> {
    fn from(kind: T) -> Self {
        Self { kind, disabled: false }
    }
}

impl<T: Statement> Entry<T> {
    /// An entry that is switched off.
    pub fn disabled(kind: T) -> Self {
        Self { kind, disabled: true }
    }

    /// Reads a record so that it can be written again. If it holds data that its type does not use, it stays raw.
    pub fn from_record(record: &T::Record) -> Self {
        Self::read(record, Row::is_exact)
    }

    /// Reads a record as the game does, ignoring data that its type does not use. Only ids that are 0 or unknown
    /// stay raw.
    pub fn meaning_of(record: &T::Record) -> Self {
        Self::read(record, |_, _| true)
    }

    fn read(record: &T::Record, accept: impl Fn(&Row, &Fields) -> bool) -> Self {
        let fields = Fields::read(T::LIST.layout(), record.as_bytes());
        let kind = match T::LIST.row_of(&fields).filter(|row| accept(row, &fields)) {
            Some(row) => {
                let mut args = row.args.iter();
                T::from_numbers(row, || args.next().map_or(0, |arg| arg.read(&fields)))
            }
            None => T::raw(*record),
        };
        Self { kind, disabled: fields.is_disabled() }
    }

    /// The form in the file.
    ///
    /// # Errors
    /// If a value is too large for its field, such as switch 300 in a condition.
    pub fn to_record(&self) -> Result<T::Record, EncodeError> {
        let fields = self.fields();
        let mut record = T::Record::new_zeroed();
        fields.write(T::LIST.layout(), record.as_mut_bytes()).map_err(|slot| {
            let arg = self.kind.row().and_then(|row| row.args.iter().find(|arg| arg.field == slot.field));
            let argument = arg.map_or(slot.name, |arg| arg.key);
            EncodeError::TooLarge { argument, value: fields[slot.field], max: slot.max() }
        })?;
        Ok(record)
    }

    pub(crate) fn fields(&self) -> Fields {
        let mut fields = match numbers(&self.kind) {
            Ok((row, numbers)) => {
                let mut fields = row.blank();
                row.args.iter().zip(numbers).for_each(|(arg, number)| arg.write(&mut fields, number));
                fields
            }
            Err(record) => Fields::read(T::LIST.layout(), record.as_bytes()),
        };
        fields.set_flag(field::DISABLED, self.disabled);
        fields
    }
}
