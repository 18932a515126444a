//! A zip for Gradescope's autograder: its two scripts, steplab, and the whole exercise.

use super::Export;
use super::archive::{Archive, EXECUTABLE, PLAIN};
use crate::grading::exercise::Exercise;
use crate::platform::{File, Progress, own_program};
use crate::sim::{Context, Result, refuse};

const MAX_PROGRAM_BYTES: usize = 1 << 30;

/// Whether the file is an ELF program for x86-64, which is what Gradescope runs.
fn runs_on_gradescope(program: &File) -> bool {
    const X86_64: [u8; 2] = [0x3e, 0];
    program
        .start(20)
        .is_some_and(|it| it.starts_with(b"\x7fELF") && it.ends_with(&X86_64))
}

/// `program` is steplab for Linux. With `None`, this copy of steplab is used.
pub(crate) fn autograder_zip(
    exercise: &Exercise,
    program: Option<&File>,
    progress: &Progress,
) -> Result<Export> {
    let program = program.cloned().map_or_else(own_program, Ok)?;
    if !runs_on_gradescope(&program) {
        refuse!(
            "Gradescope needs steplab for Linux on x86-64, and {program} is not that: download it, and run `steplab exercise pack --gradescope` with --steplab FILE"
        );
    }
    // Find a mistake in the exercise now, and not with the first submission.
    exercise.prepared(progress)?;
    let mut archive = Archive::new(progress);
    archive.add(
        "setup.sh",
        include_str!("setup.sh").replace('\r', "").as_bytes(),
        EXECUTABLE,
    )?;
    archive.add(
        "run_autograder",
        include_str!("run_autograder").replace('\r', "").as_bytes(),
        EXECUTABLE,
    )?;
    for (name, bytes) in exercise.files().at(|| &exercise.name)? {
        archive.add(&format!("exercise/{name}"), &bytes, PLAIN)?;
    }
    archive.add(
        "steplab",
        &program.read_bytes(MAX_PROGRAM_BYTES)?,
        EXECUTABLE,
    )?;
    Ok(Export {
        bytes: archive.finish()?,
        contents: "an autograder for Gradescope, with the solution and the hidden rules. Keep it from students".to_owned(),
        notices: Vec::new(),
    })
}
