//! Confinement by bubblewrap, which gives the program a file system and a network of its own.

use std::path::Path;
use std::process::Command;

use super::{MAX_FILE_BYTES, MAX_PROCESSES, Policy};

/// The path of the scratch folder inside the sandbox.
pub(super) const SCRATCH: &str = "/steplab";
const OPTIONS: &str = "--unshare-all --die-with-parent --new-session --cap-drop ALL \
    --proc /proc --remount-ro /proc --dev /dev --remount-ro /dev";

/// The caller adds the program and its arguments.
pub(super) fn command(bubblewrap: &Path, policy: &Policy) -> Command {
    let mut command = Command::new(bubblewrap);
    command.args(OPTIONS.split_whitespace());
    for path in &policy.readable {
        match path.canonicalize() {
            // Keep symlinks as symlinks, because tools find their files from their real location.
            Ok(real) if real != *path && real.starts_with("/usr") => {
                command.arg("--symlink").args([&real, path])
            }
            _ => command.arg("--ro-bind-try").args([path, path]),
        };
    }
    command.arg("--ro-bind").arg(&policy.scratch).arg(SCRATCH);
    command
        .arg("--bind")
        .arg(policy.scratch.join(&policy.writable))
        .arg(format!("{SCRATCH}/{}", policy.writable));
    command.args(["--remount-ro", "/", "--chdir"]);
    command.arg(format!("{SCRATCH}/{}", policy.start_in));
    command.args(["--", "prlimit", "--core=0"]);
    command.arg(format!("--nproc={MAX_PROCESSES}"));
    command.arg(format!("--fsize={MAX_FILE_BYTES}"));
    command.arg("--");
    command
}
