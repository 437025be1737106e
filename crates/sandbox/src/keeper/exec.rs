//! The last steps of a child: forgetting the keeper's memory, installing the filter, and `exec`.
//!
//! A process's peak memory survives `exec`. On its way here the child has touched pages all over
//! our own code, and a kernel with large folios maps up to 2 MiB for each touch. So that code is
//! unmapped again and the peak is reset, by one function that touches nothing else afterwards.

use std::ffi::{CString, c_char, c_void};
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::time::Duration;

use crate::SetupError;

unsafe extern "C" {
    /// The linker's names for the start of this binary and the end of its code.
    static __executable_start: u8;
    static etext: u8;
}

/// A null-terminated list of C strings.
pub(super) struct CList {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl CList {
    pub(super) fn new(items: impl Iterator<Item = String>) -> io::Result<Self> {
        let strings = items.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = strings.iter().map(|item| item.as_ptr()).chain([std::ptr::null()]).collect();
        Ok(Self { _strings: strings, pointers })
    }
}

/// The file through which a process resets its own peak. Open it before `/proc` is out of reach.
pub(super) fn peak_switch() -> Option<File> {
    File::options().write(true).open("/proc/self/clear_refs").ok()
}

/// Plain values only, so that reading them calls no function even in a debug build.
struct Plan {
    unneeded: [(*mut c_void, usize); 2],
    peak_switch: i32,
    reset: u8,
    filter: *const libc::sock_fprog,
    filter_is_required: bool,
    program: *const c_char,
    arguments: *const *const c_char,
    environment: *const *const c_char,
}

/// Becomes the program, under `filter`. It returns only if that fails.
pub(super) fn become_program(
    arguments: &CList,
    environment: &CList,
    filter: &mut [libc::sock_filter],
    filter_is_required: bool,
    peak_switch: Option<&File>,
) -> SetupError {
    let page = rustix::param::page_size();
    let (start, end) = (&raw const __executable_start as usize, &raw const etext as usize);
    let kept = last_steps as *const () as usize / page * page;
    let after = kept + 2 * page;
    let filter = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
    let plan = Plan {
        // Rounded down, so as not to reach into the data that follows the code.
        unneeded: [
            (start as _, kept.saturating_sub(start)),
            (after as _, (end / page * page).saturating_sub(after)),
        ],
        peak_switch: peak_switch.map_or(-1, File::as_raw_fd),
        reset: b'5',
        filter: &raw const filter,
        filter_is_required,
        program: arguments.pointers[0],
        arguments: arguments.pointers.as_ptr(),
        environment: environment.pointers.as_ptr(),
    };
    // SAFETY: every pointer in the plan is to something above that outlives the call, and the two
    // ranges hold only read-only pages of our own binary, which the kernel maps again on demand.
    if !unsafe { last_steps(&plan) } {
        return SetupError::new("install the seccomp filter", io::Error::last_os_error());
    }
    let mut error = io::Error::last_os_error();
    // A file just written stays "busy" while some other thread's fork holds it open.
    for _ in 0..200 {
        if error.raw_os_error() != Some(libc::ETXTBSY) {
            break;
        }
        std::thread::sleep(Duration::from_millis(2));
        // SAFETY: as above.
        unsafe { libc::execve(plan.program, plan.arguments, plan.environment) };
        error = io::Error::last_os_error();
    }
    // SAFETY: `program` points to the first string of `arguments`.
    let program = unsafe { std::ffi::CStr::from_ptr(plan.program) };
    SetupError::executing(&program.to_string_lossy(), error)
}

/// Returns false if the filter was refused, and true if `exec` was; `errno` says why.
///
/// # Safety
///
/// The plan's pointers must be valid, and its ranges must be safe to discard.
#[inline(never)]
unsafe fn last_steps(plan: &Plan) -> bool {
    // Without this flag, older kernels turn on a Spectre mitigation that slows what is timed.
    const FLAGS: libc::c_ulong = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    const MODE: libc::c_uint = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: by the caller's promise. If the first three calls fail, the peak is a little high.
    unsafe {
        libc::madvise(plan.unneeded[0].0, plan.unneeded[0].1, libc::MADV_DONTNEED);
        libc::madvise(plan.unneeded[1].0, plan.unneeded[1].1, libc::MADV_DONTNEED);
        libc::write(plan.peak_switch, &raw const plan.reset as *const c_void, 1);
        // A kernel that does not know the flag has no such mitigation either.
        let refused = libc::syscall(libc::SYS_seccomp, MODE, FLAGS, plan.filter) != 0
            && libc::syscall(libc::SYS_seccomp, MODE, 0 as libc::c_ulong, plan.filter) != 0;
        if refused && plan.filter_is_required {
            return false;
        }
        libc::execve(plan.program, plan.arguments, plan.environment);
    }
    true
}
