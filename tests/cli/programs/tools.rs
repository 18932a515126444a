//! `steplab doctor`, with scripts that stand for the tools.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::Folder;

impl Folder {
    fn install(&self, name: &str, prints: &str) {
        let path = self.data.path().join(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect(name);
        std::fs::write(&path, format!("#!/bin/sh\necho {prints}\n")).expect(name);
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).expect(name);
    }

    fn doctor(&self) -> Value {
        let mut command = self.command_with_no_tools("doctor --json");
        let output = command.env("PATH", self.data.path().join("bin")).output();
        serde_json::from_slice(&output.expect("the program").stdout).expect("JSON")
    }
}

#[test]
fn a_missing_tool_comes_with_the_command_that_installs_it() {
    let folder = Folder::new();
    folder.install("bin/dnf", "");
    let expected = json!({
        "name": "Python",
        "found": false,
        "detail": "This needs Python 3.9 or later.",
        "command": "sudo dnf install python3",
    });
    assert_eq!(folder.doctor()[2], expected);
}

#[test]
fn the_newest_installed_jdk_is_taken_in_place_of_java_8_on_the_path() {
    let folder = Folder::new();
    for tool in ["javac", "java"] {
        folder.install(&format!("bin/{tool}"), "javac 1.8.0");
    }
    assert_eq!(folder.doctor()[0]["found"], false);
    for (version, tool) in itertools::iproduct!([11, 21], ["javac", "java", "jshell"]) {
        let name = format!(".jdks/temurin-{version}/bin/{tool}");
        folder.install(&name, &format!("javac {version}.0.2"));
    }
    let javac = folder.data.path().join(".jdks/temurin-21/bin/javac");
    let expected = format!("Version 21, at {}", javac.display());
    assert_eq!(folder.doctor()[0]["detail"], expected);
}
