//! `cargo web`: builds steplab for the browser, into `target/web/`.
//!
//! `cargo web --baseline` also builds the bare eframe page that the benchmark compares it with.

use std::error::Error;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
/// A script's calls can nest deeply. Only the part of the stack that is used takes memory.
const DEEP_STACK: &str = "-Clink-arg=-zstack-size=16777216";

const PAGE: &str = include_str!("page.html");
const WORKER_SCRIPT: &str = include_str!("../platform/web/scripts/worker.js");
const PAGE_SCRIPTS: [&str; 7] = [
    include_str!("../platform/web/scripts/storage.js"),
    include_str!("../platform/web/scripts/turns.js"),
    include_str!("../platform/web/scripts/transfers.js"),
    include_str!("../platform/web/scripts/workers.js"),
    include_str!("../platform/web/scripts/keys.js"),
    include_str!("../platform/web/scripts/page.js"),
    include_str!("../platform/web/scripts/loading.js"),
];

struct WasmBuild {
    /// The JavaScript glue code that wasm-bindgen generates.
    bindings: String,
    compressed: Vec<u8>,
}

fn main() -> ExitCode {
    match build_all() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The site was not built: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build_all() -> Result {
    let wants_baseline = match env::args().nth(1).as_deref() {
        None => false,
        Some("--baseline") => true,
        Some(other) => {
            return Err(format!("`{other}` is unknown: the only flag is --baseline").into());
        }
    };
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| OsString::from("target"));
    let target = Path::new(env!("CARGO_MANIFEST_DIR")).join(target);
    // The web build may use a different compiler, so it gets its own target folder.
    let build_folder = target.join("wasm");

    let compiled = compile(&build_folder, &["--bin", "steplab"])?;
    write_site(&bind(&compiled.join("steplab.wasm"))?, &target.join("web"))?;
    if wants_baseline {
        let compiled = compile(&build_folder, &["--example", "bare-page"])?;
        let program = bind(&compiled.join("examples/bare-page.wasm"))?;
        write_site(&program, &target.join("web-baseline"))?;
    }
    Ok(())
}

/// Returns the folder that contains the build output.
fn compile(build_folder: &Path, cargo_arguments: &[&str]) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    if let Some(compiler) = env::var_os("STEPLAB_WEB_RUSTC") {
        cargo.env("RUSTC", compiler);
    }
    cargo.args(["rustc", "--locked", "--profile", "web", "--target", TARGET]);
    cargo
        .args(cargo_arguments)
        .arg("--target-dir")
        .arg(build_folder);
    if !cargo.args(["--", DEEP_STACK]).status()?.success() {
        return Err(
            format!("it did not compile. Have you run `rustup target add {TARGET}`?").into(),
        );
    }
    Ok(build_folder.join(TARGET).join("web"))
}

fn bind(compiled: &Path) -> Result<WasmBuild> {
    let mut output = Bindgen::new()
        .input_path(compiled)
        .no_modules(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate_output()?;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&output.wasm_mut().emit_wasm())?;
    Ok(WasmBuild {
        bindings: output.js().to_owned(),
        compressed: encoder.finish()?,
    })
}

fn write_site(program: &WasmBuild, folder: &Path) -> Result {
    // Put a hash in the file name, so that a cache cannot mix files from different builds.
    let mut hasher = DefaultHasher::new();
    program.compressed.hash(&mut hasher);
    let file = format!("steplab-{:08x}.bin", hasher.finish() >> 32);

    let page = PAGE
        .replace("{{length}}", &program.compressed.len().to_string())
        .replace("{{bindings}}", &program.bindings)
        .replace("{{worker}}", WORKER_SCRIPT)
        .replace("{{scripts}}", &PAGE_SCRIPTS.join("\n"));
    let with_file = page.replace("{{file}}", &file).replace("{{program}}", "");
    let embedded = STANDARD.encode(&program.compressed);
    let standalone = page
        .replace("{{file}}", "")
        .replace("{{program}}", &embedded);

    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    fs::write(folder.join(file), &program.compressed)?;
    fs::write(folder.join("index.html"), with_file)?;
    fs::write(folder.join("steplab.html"), standalone)?;
    println!("Wrote {}", folder.display());
    Ok(())
}
