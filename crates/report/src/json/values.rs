//! The small values of the format: codes, times and sizes.

use std::borrow::Cow;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_results::{Isolation, Message, Site, Verdict};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Borrowed while writing, so that a class is never copied; owned after reading.
pub(super) type Text<'a> = Cow<'a, str>;

/// A message in English. The document's `translations` have it in the language of the course.
pub(super) struct English(pub(super) Message);

/// A verdict as its code.
#[derive(Clone, Copy)]
pub(super) struct Code(pub(super) Verdict);

/// A level of isolation as its name.
pub(super) struct Level(pub(super) Isolation);

/// A course site as its name.
pub(super) struct SiteName(pub(super) Site);

/// A time in milliseconds, exact to the nanosecond.
pub(super) struct Millis(pub(super) Duration);

/// A size in KiB, exact to the byte.
pub(super) struct Kib(pub(super) ByteSize);

impl Serialize for English {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for English {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(Message::verbatim).map(Self)
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.0.code())
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        named(input, &Verdict::ALL, Verdict::code).map(Self)
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.0.name())
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        named(input, &Isolation::ALL, Isolation::name).map(Self)
    }
}

impl Serialize for SiteName {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.0.name())
    }
}

impl<'de> Deserialize<'de> for SiteName {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        named(input, &Site::ALL, Site::name).map(Self)
    }
}

impl Serialize for Millis {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        write_in_units(out, self.0.as_nanos().try_into().unwrap_or(u64::MAX), 1_000_000)
    }
}

impl<'de> Deserialize<'de> for Millis {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read_in_units(input, 1_000_000).map(|nanos| Self(Duration::from_nanos(nanos)))
    }
}

impl Serialize for Kib {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        write_in_units(out, self.0.as_u64(), 1024)
    }
}

impl<'de> Deserialize<'de> for Kib {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read_in_units(input, 1024).map(|bytes| Self(ByteSize(bytes)))
    }
}

fn named<'de, D: Deserializer<'de>, T: Copy>(
    input: D,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, D::Error> {
    let text = String::deserialize(input)?;
    all.iter().copied().find(|value| name(*value) == text).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        D::Error::custom(format_args!("{text:?} is not one of {}", names.join(", ")))
    })
}

/// A whole number stays one, for readers that tell integers from fractions.
fn write_in_units<S: Serializer>(out: S, amount: u64, unit: u64) -> Result<S::Ok, S::Error> {
    if amount.is_multiple_of(unit) {
        out.serialize_u64(amount / unit)
    } else {
        out.serialize_f64(amount as f64 / unit as f64)
    }
}

fn read_in_units<'de, D: Deserializer<'de>>(input: D, unit: u64) -> Result<u64, D::Error> {
    match f64::deserialize(input)? {
        number if number < 0.0 => Err(D::Error::custom("a time or a size is negative")),
        number => Ok((number * unit as f64).round() as u64),
    }
}
