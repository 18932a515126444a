//! Runs a program as its student would, with the tools that steplab has found.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crate::{Folder, Ran};

impl Folder {
    /// The input is the file `typed`. `cpp_compiler` replaces the usual one.
    pub(super) fn run_plainly(&self, name: &str, cpp_compiler: Option<&Path>) -> Ran {
        let mut command = match name.rsplit('.').next() {
            Some("py") => {
                let mut python = Command::new(self.tool("Python").0);
                python.args(["-X", "utf8", name]);
                python
            }
            Some("java") => {
                let mut java = Command::new(self.tool("Java").0.with_file_name("java"));
                java.args(["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", name]);
                java
            }
            extension => {
                let usual = self.tool("C and C++").0;
                let mut compiler = Command::new(cpp_compiler.unwrap_or(&usual));
                compiler.arg(if extension == Some("c") {
                    "-xc"
                } else {
                    "-std=c++17"
                });
                compiler
                    .args([name, "-o", "plain.exe"])
                    .args(cfg!(windows).then_some("-static"));
                if cfg!(target_os = "macos") {
                    let sdk = Command::new("xcrun")
                        .arg("--show-sdk-path")
                        .output()
                        .expect("xcrun");
                    compiler.env("SDKROOT", String::from_utf8_lossy(&sdk.stdout).trim());
                }
                let built = compiler.current_dir(self.path("")).output().expect(name);
                assert!(built.status.success(), "{built:?}");
                Command::new(self.path("plain.exe"))
            }
        };
        command.stdin(File::open(self.path("typed")).expect("the input"));
        let output = command.current_dir(self.path("")).output().expect(name);
        let text = |bytes| {
            String::from_utf8(bytes)
                .expect("UTF-8")
                .replace("\r\n", "\n")
        };
        Ran {
            code: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}
