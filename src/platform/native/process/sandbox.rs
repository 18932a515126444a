//! Confinement by bubblewrap: no network, none of the user's files, and one folder to write to.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use directories::BaseDirs;

use super::tool::Tool;

/// Where the scratch folder is, seen from inside.
pub(super) const SCRATCH: &str = "/steplab";
const SYSTEM: [&str; 10] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/crypto-policies",
];
/// The kernel's own limits lie behind the ones that steplab watches, for what is too quick for it.
const KERNEL_LIMITS: [&str; 3] = ["--core=0", "--nproc=4096", "--fsize=268435456"];

/// Some systems have bubblewrap, but do not let it work.
static BUBBLEWRAP: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let path = Tool::find("bwrap")?.path;
    let mut trial = with_system(&path);
    trial.arg("prlimit").args(KERNEL_LIMITS).arg("true");
    let status = trial.stdout(Stdio::null()).stderr(Stdio::null()).status();
    status.ok()?.success().then_some(path)
});

pub(crate) fn can_confine() -> bool {
    BUBBLEWRAP.is_some()
}

fn with_system(bubblewrap: &Path) -> Command {
    let mut command = Command::new(bubblewrap);
    command.env_clear().envs([
        ("PATH", "/usr/local/bin:/usr/bin:/bin"),
        ("LANG", "C.UTF-8"),
    ]);
    command.args([
        "--unshare-all",
        "--die-with-parent",
        "--new-session",
        "--cap-drop",
        "ALL",
    ]);
    command.args([
        "--proc",
        "/proc",
        "--remount-ro",
        "/proc",
        "--dev",
        "/dev",
        "--remount-ro",
        "/dev",
    ]);
    for folder in SYSTEM.iter().map(PathBuf::from).chain(java_settings()) {
        show(&mut command, &folder);
    }
    command
}

/// Linux distributions keep a part of the JDK in `/etc`.
fn java_settings() -> impl Iterator<Item = PathBuf> {
    let entries = Path::new("/etc").read_dir().into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("java"))
        .map(|entry| entry.path())
}

/// A link stays a link, because tools find their parts by where they really are.
fn show(command: &mut Command, path: &Path) {
    match path.canonicalize() {
        Ok(real) if real != path && real.starts_with("/usr") => {
            command.arg("--symlink").args([&real, path])
        }
        _ => command.arg("--ro-bind-try").args([path, path]),
    };
}

/// A command that wants only the program and its arguments, or `None` if there is no sandbox.
pub(super) fn command(
    tools: &[&Tool],
    scratch: &Path,
    start_in: &str,
    writable: &str,
) -> Option<Command> {
    let mut command = with_system(BUBBLEWRAP.as_ref()?);
    let writable_inside = format!("{SCRATCH}/{writable}");
    command.envs([("HOME", &writable_inside), ("TMPDIR", &writable_inside)]);
    for tool in tools {
        for home in tool.homes.iter().filter(|home| is_only_a_tools(home)) {
            show(&mut command, home);
        }
        let home = tool.path.parent().and_then(Path::parent);
        if !home.is_some_and(is_in_view) {
            show(&mut command, &tool.path);
        }
    }
    command.arg("--ro-bind").arg(scratch).arg(SCRATCH);
    command
        .arg("--bind")
        .arg(scratch.join(writable))
        .arg(writable_inside);
    command.args([
        "--remount-ro",
        "/",
        "--chdir",
        &format!("{SCRATCH}/{start_in}"),
    ]);
    command
        .args(["--", "prlimit"])
        .args(KERNEL_LIMITS)
        .arg("--");
    Some(command)
}

fn is_system(folder: &Path) -> bool {
    folder.parent().is_none() || SYSTEM.iter().any(|system| folder.starts_with(system))
}

fn is_in_view(home: &Path) -> bool {
    is_system(home) || is_only_a_tools(home)
}

/// A tool in `~/bin` or `~/.local/bin` has a home that is the user's too.
fn is_only_a_tools(home: &Path) -> bool {
    let holds_users_files = BaseDirs::new().is_some_and(|user| {
        [user.home_dir(), user.data_dir()]
            .iter()
            .any(|folder| folder.starts_with(home))
    });
    !is_system(home) && !holds_users_files && home.join("lib").is_dir()
}
