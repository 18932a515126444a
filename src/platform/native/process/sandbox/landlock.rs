//! Confinement by Landlock and seccomp, which need no namespaces and no privileges.
//!
//! A process can only restrict itself, so steplab runs itself as a helper, in two stages:
//!
//! 1. The supervisor leads a new process group, which the program cannot leave. If steplab dies,
//!    even by `kill -9`, the supervisor kills that group.
//! 2. The supervisor's child drops its privileges, and then calls `exec` to become the program. In a
//!    container with no Landlock, it can become another user instead.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use rustix::process::{self, Gid, Pid, Resource, Rlimit, Signal, Uid, WaitOptions};
use rustix::thread::{self, CapabilitySet, CapabilitySets, set_capabilities};
use signal_hook::consts::SIGHUP;
use signal_hook::iterator::Signals;

use super::{MAX_FILE_BYTES, MAX_PROCESSES, Policy, syscalls};

/// This name still works if steplab's file has been replaced by an upgrade.
const STEPLAB: &str = "/proc/self/exe";
const SUPERVISE: &str = "--sandbox-supervise";
const RESTRICT: &str = "--sandbox-restrict";
/// Tests set this variable to use only the features of the first Landlock version.
const OLD_KERNEL_VARIABLE: &str = "STEPLAB_OLD_LANDLOCK";
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
/// The JVM and the C library read the number of cores and the size of the memory here.
const SYSTEM_INFO_PATHS: [&str; 4] = [
    "/proc/self",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

type HelperResult<T> = Result<T, Box<dyn Error>>;

/// The caller adds the program and its arguments.
pub(super) fn command(policy: &Policy) -> Command {
    let mut command = Command::new(STEPLAB);
    command.arg(SUPERVISE).arg(std::process::id().to_string());
    command.arg(serde_json::to_string(policy).unwrap_or_default());
    command.arg(env::var_os(OLD_KERNEL_VARIABLE).unwrap_or_default());
    command
}

/// Kills a supervisor and everything that it has started, all at once.
pub(crate) fn kill_process_group(supervisor: u32) {
    if let Some(group) = Pid::from_raw(supervisor as i32) {
        _ = process::kill_process_group(group, Signal::KILL);
    }
}

/// If this process was started as a helper stage, runs that stage and returns its exit code.
pub(crate) fn run_if_helper() -> Option<ExitCode> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let result = match arguments.as_slice() {
        [stage, parent, rest @ ..] if stage == SUPERVISE => supervise(parent, rest),
        [stage, policy, old_kernel, program, rest @ ..] if stage == RESTRICT => {
            restrict(policy, !old_kernel.is_empty())
                .and_then(|()| Err(Command::new(program).args(rest).exec().into()))
        }
        _ => return None,
    };
    Some(result.unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    }))
}

fn supervise(parent: &OsString, arguments: &[OsString]) -> HelperResult<ExitCode> {
    process::setsid()?;
    // Adopt orphans, so that steplab still counts them and their memory.
    process::set_child_subreaper(Some(process::getpid()))?;
    let mut hangups = Signals::new([SIGHUP])?;
    process::set_parent_process_death_signal(Some(Signal::HUP))?;
    if *parent != *std::os::unix::process::parent_id().to_string() {
        return Err("steplab has ended".into());
    }
    let program = Command::new(STEPLAB)
        .arg(RESTRICT)
        .args(arguments)
        .spawn()?;
    std::thread::Builder::new().spawn(move || {
        hangups.forever().next();
        _ = process::kill_current_process_group(Signal::KILL);
    })?;
    loop {
        if let Some((child, status)) = process::wait(WaitOptions::empty())?
            && child == Pid::from_child(&program)
        {
            // Report a fatal signal as 128 plus its number, as shells and bubblewrap do.
            let status = std::process::ExitStatus::from_raw(status.as_raw());
            let code = status.code().or(status.signal().map(|signal| 128 + signal));
            return Ok(ExitCode::from(code.unwrap_or(1) as u8));
        }
    }
}

/// The scratch folder stays root's, so that the program cannot put a link where steplab writes.
fn become_user(id: u32, policy: &Policy) -> HelperResult<()> {
    chown(&policy.scratch, None, Some(id))?;
    fs::set_permissions(&policy.scratch, PermissionsExt::from_mode(0o750))?;
    chown(policy.scratch.join(&policy.writable), Some(id), Some(id))?;
    // This process has only one thread.
    let (user, group) = (Uid::from_raw(id), Gid::from_raw(id));
    thread::set_thread_groups(&[])?;
    thread::set_thread_res_gid(group, group, group)?;
    Ok(thread::set_thread_res_uid(user, user, user)?)
}

fn restrict(policy: &OsString, is_old_kernel: bool) -> HelperResult<()> {
    let policy: Policy = serde_json::from_slice(policy.as_encoded_bytes())?;
    env::set_current_dir(policy.scratch.join(&policy.start_in))?;
    for (resource, limit) in [
        (Resource::Core, 0),
        (Resource::Nproc, MAX_PROCESSES),
        (Resource::Fsize, MAX_FILE_BYTES),
    ] {
        let limit = Some(limit.min(process::getrlimit(resource).maximum.unwrap_or(limit)));
        let (current, maximum) = (limit, limit);
        process::setrlimit(resource, Rlimit { current, maximum })?;
    }
    if let Some(user) = policy.user {
        become_user(user, &policy)?;
        // The kernel lets a user signal only their own processes.
        return syscalls::restrict(true);
    }
    let none = CapabilitySet::empty();
    let no_capabilities = CapabilitySets {
        effective: none,
        permitted: none,
        inheritable: none,
    };
    set_capabilities(None, no_capabilities)?;

    let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if required().handle_access(AccessFs::Execute).is_err() {
        return Err("this kernel does not have it, or has it turned off".into());
    }
    let scopes_signals = !is_old_kernel && required().scope(Scope::Signal).is_ok();
    let abi = if is_old_kernel { ABI::V1 } else { ABI::V6 };
    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
    if scopes_signals {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let mut readable: Vec<&Path> = policy.readable.iter().map(AsRef::as_ref).collect();
    readable.push(&policy.scratch);
    readable.extend(SYSTEM_INFO_PATHS.map(Path::new));
    let writable = [policy.scratch.join(&policy.writable)];
    let read_and_write = AccessFs::ReadFile | AccessFs::WriteFile;
    ruleset
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(DEVICES, read_and_write))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(abi)))?
        .restrict_self()?;
    syscalls::restrict(scopes_signals)
}
