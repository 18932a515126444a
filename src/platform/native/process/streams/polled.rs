//! Streams that are read and written on the caller's thread.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::process::{ChildStderr, ChildStdin};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

use super::{BUFFER_BYTES, MAX_LINE_BYTES};

#[derive(Debug)]
pub(in super::super) struct Streams {
    input: Option<ChildStdin>,
    /// Inputs that the pipe has had no room for. `None` ends the input.
    unsent: VecDeque<Option<VecDeque<u8>>>,
    inputs_written: Arc<AtomicUsize>,
    errors: BufReader<ChildStderr>,
    unfinished_line: Vec<u8>,
}

impl Streams {
    pub(in super::super) fn new(
        input: ChildStdin,
        errors: ChildStderr,
        inputs_written: Arc<AtomicUsize>,
    ) -> io::Result<Self> {
        ioctl_fionbio(&input, true)?;
        ioctl_fionbio(&errors, true)?;
        Ok(Self {
            input: Some(input),
            unsent: VecDeque::new(),
            inputs_written,
            errors: BufReader::with_capacity(BUFFER_BYTES, errors),
            unfinished_line: Vec::new(),
        })
    }

    /// `None` ends the input.
    pub(in super::super) fn send(&mut self, text: Option<String>) {
        self.unsent.push_back(text.map(|it| it.into_bytes().into()));
        self.write_unsent();
    }

    fn write_unsent(&mut self) {
        while let Some(next) = self.unsent.front_mut() {
            match (next, &mut self.input) {
                (Some(bytes), _) if bytes.is_empty() => {
                    self.unsent.pop_front();
                    self.inputs_written.fetch_add(1, SeqCst);
                }
                (Some(bytes), Some(pipe)) => match pipe.write(bytes.make_contiguous()) {
                    Ok(count) => drop(bytes.drain(..count)),
                    Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                    Err(_) => self.input = None,
                },
                _ => {
                    self.input = None;
                    self.unsent.clear();
                }
            }
        }
    }

    pub(in super::super) fn next_line(
        &mut self,
        timeout: Duration,
    ) -> Result<Vec<u8>, RecvTimeoutError> {
        let deadline = Instant::now() + timeout;
        loop {
            if self.errors.buffer().is_empty() {
                self.wait(deadline);
                self.write_unsent();
            }
            let room = MAX_LINE_BYTES - self.unfinished_line.len();
            let mut errors = self.errors.by_ref().take(room as u64);
            match errors.read_until(b'\n', &mut self.unfinished_line) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                _ if self.unfinished_line.is_empty() => return Err(RecvTimeoutError::Disconnected),
                _ => return Ok(std::mem::take(&mut self.unfinished_line)),
            }
            if Instant::now() >= deadline {
                return Err(RecvTimeoutError::Timeout);
            }
        }
    }

    /// Returns when there is something to read, or room for input that is still unsent.
    fn wait(&self, deadline: Instant) {
        let mut pipes = vec![PollFd::new(self.errors.get_ref(), PollFlags::IN)];
        let input = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        pipes.extend(input.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        let timeout = Timespec::try_from(deadline - Instant::now()).unwrap_or_default();
        _ = poll(&mut pipes, Some(&timeout));
    }
}
