//! The file tree of a program at the `namespaces` level.
//!
//! The tree is built once and then only adjusted, because making and tearing down mounts costs
//! more than running a small program. Mount points are made in `frame`, a tmpfs; programs are
//! shut in `root`, a read-only view of it. A `chroot` holds them there: they have no capability,
//! no open folder outside it, and no process to borrow one from.

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use rustix::mount::{
    MountFlags, UnmountFlags, mount, mount_bind, mount_bind_recursive, mount_remount, unmount,
};

use crate::error::{Step, checked};
use crate::{JobLimits, SetupError, View};

const DEVICE_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];
const INERT: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);

pub(super) struct Jail {
    frame: PathBuf,
    root: PathBuf,
    scratch: PathBuf,
    /// The size of the empty scratch file system that is mounted, if one is.
    scratch_size: Option<ByteSize>,
    shown: View,
}

/// Where the absolute `path` is when `top` is taken for the root.
pub(super) fn under(top: &Path, path: &Path) -> PathBuf {
    top.join(path.strip_prefix("/").unwrap_or(path))
}

impl Jail {
    pub(super) fn new(dir: &Path, work: &Path) -> Result<Self, SetupError> {
        let (frame, root) = (dir.join("frame"), dir.join("root"));
        fs::create_dir(&frame).and_then(|()| fs::create_dir(&root)).step("make mount points")?;
        mount("tmpfs", &frame, "tmpfs", INERT, c"mode=755").step("mount a tmpfs")?;
        bind_read_only(&frame, &root).step("mount the root")?;
        let scratch = under(&root, work);
        let jail = Self { frame, root, scratch, scratch_size: None, shown: View::default() };

        for folder in [work, Path::new("/proc"), Path::new("/dev/shm")] {
            fs::create_dir_all(under(&jail.frame, folder)).step("make mount points")?;
        }
        // Read-only, since a root user could otherwise write to /proc/sys without a capability.
        let flags = INERT | MountFlags::NOEXEC | MountFlags::RDONLY;
        let proc = |options| mount("proc", jail.root.join("proc"), "proc", flags, options);
        proc(c"subset=pid").or_else(|_| proc(c"")).step("mount /proc")?;
        jail.show(Path::new("/dev/null")).step("mount /dev/null")?;
        for (name, target) in DEVICE_LINKS {
            jail.link(Path::new(name), Path::new(target)).step("fill /dev")?;
        }
        Ok(jail)
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// Makes the tree hold `view` and nothing else, with an empty scratch folder of this size.
    pub(super) fn arrange(&mut self, view: &View, disk: ByteSize) -> Result<(), SetupError> {
        if self.shown != *view {
            self.change_view(view)?;
        }
        if self.scratch_size != Some(disk) {
            self.drop_scratch().step("unmount the scratch folder")?;
            let options = format!("mode=700,size={},nr_inodes={}", disk.as_u64(), JobLimits::FILES);
            let options = CString::new(options).step("mount the scratch folder")?;
            mount("tmpfs", &self.scratch, "tmpfs", INERT, options.as_c_str())
                .step("mount the scratch folder")?;
            self.scratch_size = Some(disk);
        }
        Ok(())
    }

    /// Most programs leave the scratch folder empty, and then it serves again.
    pub(super) fn discard_used_scratch(&mut self) -> io::Result<()> {
        if fs::read_dir(&self.scratch)?.next().is_some() { self.drop_scratch() } else { Ok(()) }
    }

    fn drop_scratch(&mut self) -> io::Result<()> {
        if self.scratch_size.is_some() {
            unmount(&self.scratch, UnmountFlags::DETACH)?;
            self.scratch_size = None;
        }
        Ok(())
    }

    /// `shown` follows each step, so that it stays true if one fails.
    fn change_view(&mut self, view: &View) -> Result<(), SetupError> {
        let before = self.shown.clone();
        for (name, target) in &before.links {
            if view.links.get(name) != Some(target) {
                self.shown.links.remove(name);
                self.erase(name);
            }
        }
        for path in before.roots.difference(&view.roots) {
            unmount(under(&self.root, path), UnmountFlags::DETACH).step("unmount a folder")?;
            self.shown.roots.remove(path);
            self.erase(path);
        }
        for path in view.roots.difference(&before.roots) {
            self.show(path).step(&format!("mount {}", path.display()))?;
            self.shown.roots.insert(path.clone());
        }
        for (name, target) in &view.links {
            if !self.shown.links.contains_key(name) {
                self.link(name, target).step(&format!("link {}", name.display()))?;
                self.shown.links.insert(name.clone(), target.clone());
            }
        }
        Ok(())
    }

    fn show(&self, path: &Path) -> io::Result<()> {
        let point = self.make_room(path)?;
        if path.is_dir() { fs::create_dir_all(point) } else { File::create(point).map(drop) }?;
        bind_read_only(path, &under(&self.root, path))
    }

    fn link(&self, name: &Path, target: &Path) -> io::Result<()> {
        match symlink(target, self.make_room(name)?) {
            // It is a folder here already, on the way to something that is shown.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            result => result,
        }
    }

    fn make_room(&self, path: &Path) -> io::Result<PathBuf> {
        let point = under(&self.frame, path);
        point.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(point)
    }

    /// Removes a mount point or link, and the folders that held nothing else.
    fn erase(&self, path: &Path) {
        let point = under(&self.frame, path);
        let _ = fs::remove_file(&point).or_else(|_| fs::remove_dir(&point));
        let _ = point.ancestors().skip(1).try_for_each(fs::remove_dir);
    }
}

fn bind_read_only(source: &Path, target: &Path) -> io::Result<()> {
    mount_bind_recursive(source, target)?;
    if set_read_only(target).is_ok() {
        return Ok(());
    }
    // Before Linux 5.12 only one mount can be changed at a time, so bind only one. The kernel
    // refuses a remount that drops a flag set outside the namespace.
    unmount(target, UnmountFlags::DETACH)?;
    mount_bind(source, target)?;
    let locked = libc::ST_NOSUID | libc::ST_NODEV | libc::ST_NOEXEC;
    let kept = rustix::fs::statvfs(target)?.f_flag.bits() & locked;
    let flags = MountFlags::BIND | MountFlags::RDONLY | MountFlags::from_bits_retain(kept as u32);
    Ok(mount_remount(target, flags, "")?)
}

fn set_read_only(tree: &Path) -> io::Result<()> {
    let path = CString::new(tree.as_os_str().as_bytes())?;
    let attributes = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    let (here, size) = (libc::AT_FDCWD, size_of_val(&attributes));
    // SAFETY: both pointers outlive the call, and `size` is that of the second's target.
    checked(unsafe {
        let call = libc::SYS_mount_setattr;
        libc::syscall(call, here, path.as_ptr(), libc::AT_RECURSIVE, &raw const attributes, size)
    })
    .map(drop)
}
