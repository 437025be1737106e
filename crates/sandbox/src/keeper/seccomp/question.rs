//! What the filter asks the keeper, about a call of a program whose children are followed.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::keeper) enum Question {
    /// Whether the process or group in the first argument is the program's own.
    Target,
    /// It asks for more memory than the machine has.
    HugeRequest,
    /// It maps memory that its children will share.
    SharedMemory,
    /// It may wait in a call that any signal cuts short.
    Fragile,
    // Whether these calls name something in `/dev/shm`, or open something in `/proc`.
    Open,
    OpenAt,
    Unlink,
    UnlinkAt,
    Link,
    LinkAt,
}

impl Question {
    pub(in crate::keeper) fn numbered(number: u64) -> Option<Self> {
        use Question::*;
        [Target, HugeRequest, SharedMemory, Fragile, Open, OpenAt, Unlink, UnlinkAt, Link, LinkAt]
            .into_iter()
            .find(|&question| question as u64 == number)
    }
}
