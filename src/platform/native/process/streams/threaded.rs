//! Streams that each have a thread to block on them.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::{BUFFER_BYTES, MAX_LINE_BYTES};

const MAX_BUFFERED_LINES: usize = 16;

#[derive(Debug)]
pub(in super::super) struct Streams {
    inputs: Sender<Option<String>>,
    lines: Receiver<Vec<u8>>,
}

impl Streams {
    pub(in super::super) fn new(
        mut input: ChildStdin,
        errors: ChildStderr,
        inputs_written: Arc<AtomicUsize>,
    ) -> io::Result<Self> {
        let (inputs, texts) = mpsc::channel::<Option<String>>();
        thread::Builder::new().spawn(move || {
            texts.iter().try_for_each(|text| {
                input.write_all(text?.as_bytes()).ok()?;
                inputs_written.fetch_add(1, SeqCst);
                Some(())
            })
        })?;
        let (line_sender, lines) = mpsc::sync_channel(MAX_BUFFERED_LINES);
        thread::Builder::new().spawn(move || {
            let mut errors = BufReader::with_capacity(BUFFER_BYTES, errors);
            loop {
                let mut line = Vec::new();
                let mut piece = errors.by_ref().take(MAX_LINE_BYTES as u64);
                let read = piece.read_until(b'\n', &mut line);
                if !matches!(read, Ok(1..)) || line_sender.send(line).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { inputs, lines })
    }

    /// `None` ends the input.
    pub(in super::super) fn send(&mut self, text: Option<String>) {
        _ = self.inputs.send(text);
    }

    pub(in super::super) fn next_line(
        &mut self,
        timeout: Duration,
    ) -> Result<Vec<u8>, RecvTimeoutError> {
        self.lines.recv_timeout(timeout)
    }
}
