//! Runs the compiler and the linker.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::dialect::Dialect;
use super::probes::with_probes;
use super::system::{
    FILLS_BLOCKS, HAS_ADDRESS_SANITIZER, PROGRAM, in_gnu_words, linker_flags, name_for_compiler,
};
use super::{is_c, words};
use crate::platform::map_in_parallel;
use crate::platform::process::{Ending, Launch, Tool};
use crate::runner::build::{BuildContext, Compiled, WORK, launch_in_work};
use crate::runner::memory::Symbols;
use crate::runner::syntax::{Outline, Statements};
use crate::runner::{failure, prebuilt};
use crate::sim::{Result, refuse};

/// The warnings that are left out are about tidiness, and would bury those that are about mistakes.
const TRACING_FLAGS: &str = "-g -gdwarf-4 -fasynchronous-unwind-tables -Wall -Wno-sign-compare \
    -Wno-unused -Wno-unused-result -Wno-comment -Wno-reorder -Wno-char-subscripts \
    -Wno-unknown-pragmas -Wno-maybe-uninitialized -Wno-unknown-warning-option -Wunused-value";
/// The two macros make the library's containers check their indexes.
const SANITIZER_FLAGS: &str = "-fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST";
/// The harness handles signals itself. Leaks, and `delete` for `delete[]`, do no harm to a run.
const SANITIZER_OPTIONS: &str = "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:detect_leaks=0:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:symbolize=0:\
    detect_stack_use_after_return=0:detect_container_overflow=0:allocator_may_return_null=1:\
    malloc_context_size=0:quarantine_size_mb=16:malloc_fill_byte=254:verify_asan_link_order=0";
/// The errors that the code can cause.
const LINK_ERRORS: [&str; 3] = [
    "undefined reference",
    "multiple definition",
    "relocation truncated",
];

#[derive(Clone, Copy)]
pub(super) struct Tracing<'a> {
    /// One for each of the sources.
    pub statements: &'a [Statements],
    pub sanitizes: bool,
}

pub(super) struct Toolchain<'a> {
    context: &'a BuildContext<'a>,
    compiler: &'a Tool,
    /// Only the parts of the harness that the program needs, because `<iostream>` is slow to compile.
    parts: Vec<&'static str>,
}

enum Unit {
    /// One of the student's files: its index and its compiler arguments.
    Student(usize, Vec<String>),
    /// A file of the harness, with its flags.
    Harness(&'static str, &'static str),
}

fn links_sanitizer(tracing: Option<Tracing<'_>>) -> bool {
    HAS_ADDRESS_SANITIZER && tracing.is_some_and(|it| it.sanitizes)
}

/// GCC and Clang each end with a line of their own when the linker fails.
pub(super) fn is_from_linker(messages: &str) -> bool {
    let is_last_line =
        |line: &str| line.starts_with("collect2") || line.contains("error: linker command failed");
    messages.lines().next_back().is_some_and(is_last_line)
}

impl<'a> Toolchain<'a> {
    pub(super) fn new(
        context: &'a BuildContext<'a>,
        compiler: &'a Tool,
        outline: &Outline,
    ) -> Self {
        let mut parts = vec!["harness.c", "chance.c"];
        let streams = ["cin", "cerr", "clog", "sync_with_stdio"];
        parts.extend(
            streams
                .iter()
                .any(|word| outline.uses(word))
                .then_some("streams.cpp"),
        );
        parts.extend(outline.includes("fssimplewindow.h").then_some("window.cpp"));
        Self {
            context,
            compiler,
            parts,
        }
    }

    fn is_clang(&self) -> bool {
        self.compiler
            .ask(&["--version"])
            .is_some_and(|it| it.contains("clang"))
    }

    /// On failure, gives the messages for the first file that does not compile, or else the linker's.
    pub(super) fn build(
        &self,
        dialect: &Dialect,
        tracing: Option<Tracing<'_>>,
    ) -> Result<Compiled> {
        let sources = self.context.sources;
        let (mut units, mut inputs) = (Vec::new(), Vec::new());
        for (number, file) in sources.files.iter().enumerate() {
            let zeroes_unset = sources.environment.zeroes_unset;
            if let Some(arguments) =
                dialect.arguments_for(&name_for_compiler(&file.name), self.compiler, zeroes_unset)
            {
                units.push(Unit::Student(
                    number,
                    [self.flags(tracing), arguments].concat(),
                ));
                inputs.push(format!(
                    "../build/{number}.{}",
                    if tracing.is_some() { "s" } else { "o" }
                ));
            }
        }
        let mut of_harness = Vec::new();
        for part in self
            .parts
            .iter()
            .copied()
            .chain(tracing.map(|_| "tracer.c"))
        {
            let flags = match part {
                "harness.c" => match (FILLS_BLOCKS, tracing) {
                    (true, Some(_)) => "-x c -DSTEPLAB_FILLS_BLOCKS -DSTEPLAB_TRACES",
                    (true, None) => "-x c -DSTEPLAB_FILLS_BLOCKS",
                    (false, Some(_)) => "-x c -DSTEPLAB_TRACES",
                    (false, None) => "-x c",
                },
                "chance.c" => "-x c",
                // A call to the library's memcpy would be checked by the sanitizer.
                "tracer.c" if links_sanitizer(tracing) => {
                    "-x c -O1 -fno-builtin -DSTEPLAB_SANITIZES"
                }
                "tracer.c" => "-x c -O1 -fno-builtin",
                _ => "-std=gnu++17",
            };
            of_harness.push(format!("../build/{part}.o"));
            if !prebuilt::restore(&self.key_of(part, flags), self.context.scratch)? {
                units.push(Unit::Harness(part, flags));
            }
        }
        // One command can compile a single file and link it, which saves setting up a sandbox.
        if let ([Unit::Student(_, arguments)], None) = (&units[..], tracing) {
            return self.link(
                [arguments.clone(), words("-pipe -x none"), of_harness].concat(),
                None,
            );
        }
        let results = map_in_parallel(units, |unit| self.compile(unit, tracing))?;
        Ok(match results.into_iter().collect() {
            Ok(warnings) => self
                .link([inputs, of_harness].concat(), tracing)?
                .map(|_| warnings),
            failure => failure,
        })
    }

    fn key_of(&self, part: &str, flags: &str) -> String {
        format!("{} {flags} {part}", self.compiler.identity())
    }

    fn flags(&self, tracing: Option<Tracing<'_>>) -> Vec<String> {
        let Some(Tracing { sanitizes, .. }) = tracing else {
            // With debug information, the linker can name the line of an undefined reference.
            return words("-g -w");
        };
        let mut flags = vec![TRACING_FLAGS];
        // A probe pushes onto the stack, so nothing may be kept below it.
        flags.extend(
            cfg!(any(target_arch = "x86_64", target_os = "macos")).then_some("-mno-red-zone"),
        );
        flags.extend(
            self.is_clang()
                .then_some("-fstandalone-debug -fno-verbose-asm"),
        );
        if sanitizes {
            flags.push(SANITIZER_FLAGS);
            // An Arm processor would give 0, and go on.
            flags.extend(
                cfg!(target_arch = "aarch64").then_some("-fsanitize=integer-divide-by-zero"),
            );
            flags.push(if !HAS_ADDRESS_SANITIZER {
                "-fsanitize=bounds"
            } else if self.is_clang() {
                "-fsanitize=address,array-bounds"
            } else {
                "-fsanitize=address,bounds --param asan-use-after-return=0"
            });
        }
        words(&flags.join(" "))
    }

    fn compile(&self, unit: Unit, tracing: Option<Tracing<'_>>) -> Result<Compiled> {
        let BuildContext {
            scratch, sources, ..
        } = self.context;
        let run = |arguments, output: String| {
            self.context
                .compile(self.compiler, [arguments, words(&output)].concat())
        };
        match (unit, tracing) {
            (Unit::Student(number, arguments), None) => {
                run(arguments, format!("-pipe -c -o ../build/{number}.o"))
            }
            (Unit::Student(number, arguments), Some(Tracing { statements, .. })) => {
                let compiled = run(arguments, format!("-S -o ../build/{number}.plain.s"))?;
                if compiled.is_ok() {
                    let assembly = scratch.read(&format!("build/{number}.plain.s"))?;
                    let assembly =
                        with_probes(&String::from_utf8_lossy(&assembly), sources, statements);
                    scratch.write(&format!("build/{number}.s"), assembly)?;
                }
                Ok(compiled)
            }
            (Unit::Harness(part, flags), _) => {
                match run(
                    words(flags),
                    format!("../harness/{part} -pipe -c -o ../build/{part}.o"),
                )? {
                    Ok(_) => prebuilt::store(
                        &self.key_of(part, flags),
                        scratch,
                        vec![format!("build/{part}.o")],
                    )?,
                    // The program can still run with no lines.
                    Err(messages) if part == "tracer.c" => return Ok(Err(messages)),
                    Err(messages) => {
                        let (_, reason) = failure::first_error_in(&messages);
                        refuse!("the compiler cannot build steplab's harness: {reason}");
                    }
                }
                Ok(Ok(String::new()))
            }
        }
    }

    /// `arguments` name the objects, or a source file with its flags.
    fn link(&self, mut arguments: Vec<String>, tracing: Option<Tracing<'_>>) -> Result<Compiled> {
        arguments.extend(linker_flags(tracing.is_some()));
        arguments.extend(words(&format!("-o ../{PROGRAM}")));
        let sanitizes = links_sanitizer(tracing);
        if sanitizes {
            arguments.push("-fsanitize=address".to_owned());
            // A static sanitizer would take the place of the harness's clock.
            if self.is_clang()
                && let Some(folder) = self.compiler.ask(&["-print-resource-dir"])
                && let Some(runtime) = self.compiler.ask(&["-print-runtime-dir"])
            {
                arguments.push("-shared-libasan".to_owned());
                // A newer Clang names the second folder, even where the library is in the first.
                let folders = [format!("{}/lib/linux", folder.trim()), runtime];
                arguments.extend(folders.map(|it| format!("-Wl,-rpath,{}", it.trim())));
            }
        }
        if cfg!(target_os = "linux") {
            // Leaving out the C++ library halves the time to link, and to fork for each game.
            let needs_cpp =
                !is_c(self.context.sources) || self.parts.iter().any(|it| it.ends_with("pp"));
            if !needs_cpp && (!sanitizes || !self.is_clang()) {
                arguments.extend(sanitizes.then(|| "-lasan".to_owned()));
                arguments.extend(words("-nodefaultlibs -lm -lpthread -lc -lgcc"));
            }
        }
        let linked = self.context.compile(self.compiler, arguments)?;
        let linked = linked.map_err(|messages| in_gnu_words(&messages));
        if let (Err(messages), None) = (&linked, tracing)
            && is_from_linker(messages)
            && !LINK_ERRORS.iter().any(|error| messages.contains(error))
        {
            refuse!(
                "the linker could not do its work, so try again: {}",
                failure::shortened(messages)
            );
        }
        match linked {
            Ok(_) if sanitizes => self.try_sanitizer(),
            _ => Ok(linked),
        }
    }

    /// A sanitizer that is installed may still not start, as under a limit on address space. With no
    /// setup, the harness ends the program at once and in silence.
    fn try_sanitizer(&self) -> Result<Compiled> {
        static HAS_STARTED: AtomicBool = AtomicBool::new(false);
        if !HAS_STARTED.load(Relaxed) {
            self.context.scratch.empty(WORK)?;
            let launch = self.launch()?;
            let outcome = self.context.run_to_end(&launch)?;
            if outcome != (Ending::Exited(Some(1)), String::new()) {
                return Ok(Err(outcome.1));
            }
            HAS_STARTED.store(true, Relaxed);
        }
        Ok(Ok(String::new()))
    }

    #[cfg_attr(
        not(unix),
        expect(clippy::unnecessary_wraps, reason = "only Unix can fail")
    )]
    pub(super) fn launch(&self) -> Result<Launch> {
        #[cfg(unix)]
        self.context.scratch.make_executable(PROGRAM)?;
        let mut launch = launch_in_work(None, &[PROGRAM]);
        launch.beside.push(self.compiler.clone());
        launch.variables.extend([
            ("ASAN_OPTIONS", SANITIZER_OPTIONS.to_owned()),
            // Otherwise the allocator of macOS prints a warning whenever a sanitizer starts.
            ("MallocNanoZone", "0".to_owned()),
        ]);
        Ok(launch)
    }

    /// Also tells the harness where the global variables are.
    pub(super) fn read_symbols(&self, statements: Vec<Statements>) -> Result<Symbols> {
        let BuildContext {
            scratch, sources, ..
        } = self.context;
        let bundle = format!("{PROGRAM}.dSYM/Contents/Resources/DWARF/program");
        let apart = cfg!(target_os = "macos")
            .then(|| scratch.read(&bundle))
            .transpose()?;
        let symbols = Symbols::read(
            &scratch.read(PROGRAM)?,
            apart.as_deref(),
            sources,
            statements,
        )?;
        scratch.write("build/globals", symbols.ranges_of_globals())?;
        Ok(symbols)
    }
}
