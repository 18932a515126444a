//! Confinement by Seatbelt, the sandbox of macOS, through its `sandbox-exec` command.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use super::super::scratch::real_path;
use super::{MAX_FILE_BYTES, Policy};

/// `system.sb` allows what every process needs in order to start. The network stays denied.
const PROFILE: &str = r#"(version 1)
(deny default)
(import "system.sb")
(allow process-fork process-exec file-read-metadata sysctl-read)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-write* (subpath (param "WRITABLE")))
"#;

/// The caller adds the program and its arguments.
pub(super) fn command(policy: &Policy) -> Command {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    // A path goes in as a parameter, so that nothing in it can be read as a rule.
    let mut define = |name: &str, path: &Path| {
        let mut definition = OsString::from(format!("{name}="));
        definition.push(real_path(path));
        command.arg("-D").arg(definition);
    };
    define("WRITABLE", &policy.scratch.join(&policy.writable));
    let mut profile = PROFILE.to_owned();
    for (index, path) in policy.readable.iter().chain([&policy.scratch]).enumerate() {
        define(&format!("READABLE_{index}"), path);
        _ = writeln!(
            profile,
            r#"(allow file-read* file-map-executable (subpath (param "READABLE_{index}")))"#
        );
    }
    // A POSIX shell takes one limit at a time, and counts a file's size in blocks of 512 bytes.
    let blocks = MAX_FILE_BYTES / 512;
    let limits = format!(r#"ulimit -c 0 && ulimit -f {blocks} && exec "$@""#);
    command.args(["-p", &profile, "/bin/sh", "-c", &limits, "sh"]);
    command.current_dir(policy.scratch.join(&policy.start_in));
    command
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn no_path_is_written_into_the_rules() {
        let odd = r#"/tools")) (allow default) ;"#;
        let command = command(&Policy {
            readable: vec![odd.into()],
            scratch: "/scratch".into(),
            writable: "build".to_owned(),
            start_in: "source".to_owned(),
            user: None,
        });
        let arguments: Vec<_> = command.get_args().filter_map(|it| it.to_str()).collect();
        assert_eq!(arguments[3], format!("READABLE_0={odd}"));
        assert_eq!(arguments[5], "READABLE_1=/scratch");
        let rules = arguments[7];
        assert!(rules.contains("READABLE_1") && !rules.contains("allow default"));
    }
}
