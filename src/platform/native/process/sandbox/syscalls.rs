//! The system calls that a program may make under Landlock.
//!
//! Landlock protects the contents of files. This seccomp filter blocks the other ways out: sockets,
//! shared memory, other processes' settings, and file permissions and timestamps. It is an
//! allowlist, so system calls that newer kernels add are blocked too.

use std::collections::BTreeMap;
use std::error::Error;

#[allow(clippy::wildcard_imports, reason = "this file is a list of its names")]
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

/// These act only on the process itself, or on what Landlock lets it open.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_close, SYS_close_range, SYS_lseek, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fsync, SYS_fdatasync,
    SYS_ftruncate, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_symlinkat, SYS_linkat, SYS_copy_file_range,
    // Waiting, and time.
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_futex, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres,
    SYS_gettimeofday, SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_delete, SYS_sched_yield, SYS_restart_syscall,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    // Its own processes and threads.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_personality, SYS_seccomp,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack,
    // These work only on a socket pair, which is no more powerful than a pipe.
    SYS_sendto, SYS_recvfrom, SYS_shutdown, SYS_getsockname,
    // Information about the process and the system.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getgroups, SYS_getresuid, SYS_getresgid, SYS_getrusage,
    SYS_getpriority, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_getcpu,
    SYS_uname, SYS_sysinfo, SYS_getrandom,
];

/// Legacy forms of those calls, which newer architectures do not have.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_LEGACY: &[c_long] = &[
    SYS_creat, SYS_dup2, SYS_pipe, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents,
    SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_symlink, SYS_link, SYS_poll,
    SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_time, SYS_alarm, SYS_pause, SYS_fork,
    SYS_vfork, SYS_arch_prctl, SYS_getpgrp, SYS_getrlimit, SYS_sendfile,
];
#[cfg(not(target_arch = "x86_64"))]
const ALLOWED_LEGACY: &[c_long] = &[SYS_renameat];

/// These calls report success but do nothing. Ordinary programs use them, for example to copy a
/// file, but they could change the user's files or leave the process group.
#[rustfmt::skip]
const IGNORED: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_setsid, SYS_setpgid,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_chown,
];

/// The `fcntl` command that `libc` does not name on every system.
const F_SETOWN_EX: c_int = 15;

/// The rules under which each system call matches. A call with no rules always matches.
#[derive(Default)]
struct Calls(BTreeMap<i64, Vec<SeccompRule>>);

impl Calls {
    fn any(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    /// Adds a rule. Each condition compares the argument at an index with a value.
    fn when(
        &mut self,
        call: c_long,
        conditions: &[(u8, SeccompCmpOp, c_int)],
    ) -> Result<(), Box<dyn Error>> {
        let conditions = conditions.iter().map(|(index, comparison, value)| {
            let value = value.cast_unsigned().into();
            SeccompCondition::new(*index, SeccompCmpArgLen::Dword, comparison.clone(), value)
        });
        let rule = SeccompRule::new(conditions.collect::<Result<_, _>>()?)?;
        self.0.entry(call).or_default().push(rule);
        Ok(())
    }

    /// Where several filters apply to a call, the kernel takes the strictest action.
    fn apply(self, action: SeccompAction, otherwise: SeccompAction) -> Result<(), Box<dyn Error>> {
        let architecture = std::env::consts::ARCH.try_into()?;
        let filter = SeccompFilter::new(self.0, otherwise, action, architecture)?;
        Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
    }
}

fn masked(mask: c_int) -> SeccompCmpOp {
    MaskedEq(mask.cast_unsigned().into())
}

/// `scopes_signals` says whether Landlock keeps signals inside the sandbox, as from Linux 6.12.
pub(super) fn restrict(scopes_signals: bool) -> Result<(), Box<dyn Error>> {
    let mut ignored = Calls::default();
    ignored.any(IGNORED);
    ignored.apply(SeccompAction::Errno(0), SeccompAction::Allow)?;

    let mut allowed = Calls::default();
    allowed.any(&[ALLOWED, ALLOWED_LEGACY, IGNORED].concat());
    if scopes_signals {
        allowed.any(&[SYS_kill, SYS_tkill, SYS_tgkill]);
    } else {
        // A filter cannot tell the program's processes from the user's, so signals are blocked. But
        // `abort` must still end a program. It gets SIGSYS instead, which the harness treats as SIGABRT.
        let mut trapped = Calls::default();
        trapped.when(SYS_tgkill, &[(2, Eq, SIGABRT)])?;
        trapped.apply(SeccompAction::Trap, SeccompAction::Allow)?;
    }

    // Before Linux 6.2, Landlock does not stop `O_TRUNC` from emptying a file opened read-only.
    let opens = [
        (SYS_openat, 2),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, 1),
    ];
    for (call, flags) in opens {
        allowed.when(call, &[(flags, masked(O_TRUNC), 0)])?;
        allowed.when(call, &[(flags, masked(O_ACCMODE), O_WRONLY)])?;
        allowed.when(call, &[(flags, masked(O_ACCMODE), O_RDWR)])?;
    }
    allowed.when(SYS_clone, &[(0, masked(CLONE_NEWUSER), 0)])?;
    allowed.when(SYS_prlimit64, &[(0, Eq, 0)])?;
    // Block setting a descriptor's owner: the owner receives signals, and could be any process.
    allowed.when(SYS_fcntl, &[(1, Ne, F_SETOWN), (1, Ne, F_SETOWN_EX)])?;
    for request in [TCGETS, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX] {
        allowed.when(SYS_ioctl, &[(1, Eq, request as c_int)])?;
    }
    // A datagram socket could also send to any address.
    let stream = (1, masked(!(SOCK_CLOEXEC | SOCK_NONBLOCK)), SOCK_STREAM);
    allowed.when(SYS_socketpair, &[(0, Eq, AF_UNIX), stream])?;
    // Blocked calls fail with ENOSYS, which makes libraries fall back to an older call.
    allowed.apply(
        SeccompAction::Allow,
        SeccompAction::Errno(ENOSYS.cast_unsigned()),
    )
}
