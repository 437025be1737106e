//! Numbers for users and groups that nobody else on the machine has.

use std::io;
use std::ops::Range;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

/// Distributions give these to no account. The second is for containers that have 65536 numbers.
const UNUSED: [Range<u32>; 2] = [0x7f00_0000..0x7f01_0000, 60_578..61_184];

/// A number that is ours, as a user's and as a group's, until this is dropped or the process ends.
#[derive(Debug)]
pub(crate) struct Identity {
    pub(crate) number: u32,
    /// The kernel gives a socket's name to one process at a time, and leaves nothing behind.
    _claim: UnixDatagram,
}

impl Identity {
    pub(crate) fn claim() -> io::Result<Self> {
        // A kernel without user namespaces has no map, and every number.
        let maps =
            ["uid_map", "gid_map"].map(|it| std::fs::read_to_string(format!("/proc/self/{it}")));
        let exists = |range: &Range<u32>| maps.iter().flatten().all(|map| covers(map, range));
        for number in UNUSED.into_iter().find(exists).into_iter().flatten() {
            let name = SocketAddr::from_abstract_name(format!("rookery-identity-{number}"))?;
            match UnixDatagram::bind_addr(&name) {
                Err(error) if error.kind() == io::ErrorKind::AddrInUse => {}
                claim => return Ok(Self { number, _claim: claim? }),
            }
        }
        Err(io::Error::other("no user ID is free"))
    }
}

/// Each line of `map` has a first number, what that is outside, and a count.
fn covers(map: &str, range: &Range<u32>) -> bool {
    map.lines().any(|line| {
        let fields: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        matches!(fields[..], [first, _, count]
            if first <= range.start.into() && u64::from(range.end) <= first + count)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_used_only_where_all_of_it_exists() {
        for (map, expected) in [
            ("         0          0 4294967295\n", [true, true]),
            ("0 1000 1\n1 100000 65536\n", [false, true]),
            ("0 1000 1\n1 100000 61000\n", [false, false]),
        ] {
            assert_eq!(UNUSED.map(|range| covers(map, &range)), expected, "{map}");
        }
    }
}
