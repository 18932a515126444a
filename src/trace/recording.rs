//! What a program did from one input until it waited for the next. A run is a sequence of these
//! recordings, so branches can share the recordings from before their fork.

use std::io::{BufWriter, Read};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::input::Key;
use super::migrations::OldSteps;
use super::sources::{SourceFile, Sources};
use super::step_log::StepLog;
use crate::sim::number::byte_size;
use crate::sim::{Context, Result, refuse};

/// The size limit for one recording, before it is compressed.
const MAX_BYTES: usize = 128 << 20;
const MAX_NESTING: usize = 200;
const DAMAGED: &str = "the recording is damaged";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recording<Steps = StepLog> {
    pub answer: Answer,
    /// Never empty.
    pub steps: Steps,
    pub end: End,
    /// Sentences that tell the user what could not be recorded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<Remark>,
    /// What the compiler, or the run, shows to be doubtful about a line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Failure>,
    /// The files that the program had written when this recording ended.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub written: Vec<SourceFile>,
}

/// What a referee found wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Remark {
    /// An index into the recording's steps.
    pub step: usize,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Box<CauseInRun>>,
}

/// A cause, as a replay holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CauseInRun {
    pub cause: Cause,
    /// Counted from the run's first step. `None` if that line is never a step.
    pub step: Option<usize>,
    /// The edited program's run, on the same input and random numbers. Empty if there is no edit.
    pub mended: Vec<Recording>,
}

/// The input that started or resumed the program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Answer {
    Start {
        sources: Arc<Sources>,
        seed: u64,
        /// See [`Input::rigged`](super::Input::rigged).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rigged: Option<Arc<[u32]>>,
    },
    /// `None` ends the input.
    Line(Option<String>),
    /// `None` only lets time pass.
    Key(Option<Key>),
}

/// The program's state at the last step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum End {
    WantsLine,
    /// The picture has stopped changing, so the program is probably waiting for a key.
    WantsKey,
    /// The program has more frames to draw.
    GoesOn,
    Exited(i32),
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Failure {
    /// An index into the sources.
    pub file: usize,
    pub line: Option<usize>,
    pub message: String,
}

impl Recording {
    /// Compresses and encodes the recording as one word, so that it can be an action's argument.
    pub(crate) fn pack(&self) -> Result<String> {
        let place = || "the recording";
        let mut writer = BufWriter::new(ZlibEncoder::new(Vec::new(), Compression::new(2)));
        rmp_serde::encode::write_named(&mut writer, self).at(place)?;
        let encoder = writer.into_inner().at(place)?;
        check_size(encoder.total_in() as usize)?;
        Ok(URL_SAFE_NO_PAD.encode(encoder.finish().at(place)?))
    }

    pub(crate) fn unpack(word: &str) -> Result<Self> {
        let packed = URL_SAFE_NO_PAD.decode(word).at(|| DAMAGED)?;
        let mut bytes = Vec::new();
        ZlibDecoder::new(packed.as_slice())
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .at(|| DAMAGED)?;
        check_size(bytes.len())?;
        let recording = if bytes.trim_ascii_start().starts_with(b"{") {
            Self::from_json(&bytes)?
        } else {
            let mut reader = rmp_serde::Deserializer::from_read_ref(&bytes);
            reader.set_max_depth(MAX_NESTING);
            Self::deserialize(&mut reader).at(|| DAMAGED)?
        };
        if let Answer::Start { sources, .. } = &recording.answer {
            sources.check()?;
        }
        Ok(recording)
    }

    /// Reads a recording of replay version 3 or 4.
    pub(crate) fn from_json(json: &[u8]) -> Result<Self> {
        let old: Recording<OldSteps> = serde_json::from_slice(json).at(|| DAMAGED)?;
        Ok(Self {
            answer: old.answer,
            steps: old.steps.into(),
            end: old.end,
            notes: old.notes,
            remark: old.remark,
            warnings: old.warnings,
            written: old.written,
        })
    }
}

fn check_size(bytes: usize) -> Result {
    if bytes > MAX_BYTES {
        refuse!("a recording can be at most {}", byte_size(MAX_BYTES));
    }
    Ok(())
}
