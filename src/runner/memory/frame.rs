//! One call of a C or C++ function, and where its variables lie.

use super::dwarf::{Bound, Op};
use super::objects::Objects;
use super::symbols::{Locations, Variable};
use super::tag::Tag;
use super::types::TypeId;
use std::ffi::CStr;
use std::ops::Range;

use itertools::Itertools;

pub(super) struct Frame {
    pub serial: u64,
    pub function: Option<usize>,
    /// An address in the program's file.
    pub pc: u64,
    pub tag: Tag,
    /// The line at which its variables were last listed, or `None` while the call is not recorded.
    pub listed_at: Option<usize>,
    pub memory: Range<u64>,
    /// By their DWARF numbers.
    pub registers: Vec<u64>,
    pub locals: Vec<Local>,
}

pub(super) struct Local {
    /// An index into its function's variables.
    pub variable: usize,
    /// The start of its region, if it has one of its own.
    pub address: Option<u64>,
    /// For a plain variable with no value yet, what its memory holds.
    pub unset_bits: Option<u64>,
}

/// On Windows, a caller leaves this much room in which the function keeps its first parameters.
const HOME_BYTES: u64 = if cfg!(windows) { 32 } else { 0 };

impl Frame {
    /// Where its own variables can be.
    pub(super) fn own_memory(&self) -> Range<u64> {
        self.memory.start..self.memory.end.saturating_add(HOME_BYTES)
    }

    pub(super) fn run(&self, ops: &[Op], objects: &Objects) -> Option<u64> {
        ops.iter().try_fold(0_u64, |value, op| match *op {
            Op::Address(address) => Some(address.wrapping_add(objects.memory.bias)),
            Op::Register(number, offset) => Some(
                self.registers
                    .get(usize::from(number))?
                    .wrapping_add_signed(offset),
            ),
            Op::FrameBase(offset) => {
                let base = &objects.symbols.function(self.function?).frame_base;
                let is_sound = base
                    .iter()
                    .all(|(_, ops)| !matches!(ops[..], [Op::FrameBase(_), ..]));
                Some(
                    is_sound
                        .then(|| self.locate(base, objects))??
                        .wrapping_add_signed(offset),
                )
            }
            Op::FrameTop => Some(self.memory.end),
            Op::Add(offset) => Some(value.wrapping_add_signed(offset)),
            Op::Load => Some(objects.memory.word(value)),
            Op::Unknown => None,
        })
    }

    pub(super) fn locate(&self, locations: &Locations, objects: &Objects) -> Option<u64> {
        let here = locations.iter().find(|(code, _)| code.contains(&self.pc));
        self.run(
            &here.or(locations.last()).filter(|it| !it.1.is_empty())?.1,
            objects,
        )
    }

    pub(super) fn address_and_type(
        &self,
        variable: &Variable,
        objects: &mut Objects,
    ) -> Option<(u64, TypeId)> {
        let mut types = std::mem::take(&mut objects.types);
        let kind = types.with_lengths(variable.kind, &|bound| match bound {
            Bound::Number(number) => Some(*number),
            Bound::Computed(ops) => self.run(ops, objects),
            Bound::Variable(entry) => Some(
                objects
                    .memory
                    .word(self.locate(objects.symbols.lengths.get(entry)?, objects)?),
            ),
        });
        objects.types = types;
        let address = match variable.locations[..] {
            [] => self.find_in_sanitizers_frame(variable, objects)?,
            _ => self.locate(&variable.locations, objects)?,
        };
        (objects.memory.known_bytes(address) > 0).then_some((address, kind))
    }

    /// When GCC runs short of registers, it forgets to say where its sanitizer has put a variable.
    /// But that part of the frame starts with a magic number and the address of a description,
    /// which has a count, and then an offset, a size, a length and `name:line` for each variable.
    fn find_in_sanitizers_frame(&self, variable: &Variable, objects: &Objects) -> Option<u64> {
        const MAGIC: u64 = 0x41b5_8ab3;
        const MAX_WORDS: usize = 1 << 12;
        let memory = &objects.memory;
        let mut words = self.memory.clone().step_by(8).take(MAX_WORDS);
        let start = words.find(|&address| memory.word(address) == MAGIC)?;
        let description =
            CStr::from_bytes_until_nul(memory.constant_at(memory.word(start + 8))?).ok()?;
        let wanted = format!("{}:{}", variable.name, variable.line);
        let is_wanted = |name: &str| {
            name == wanted || (variable.line == 0 && name.split(':').next() == Some(&variable.name))
        };
        let mut entries = description.to_str().ok()?.split(' ').skip(1).tuples();
        let (offset, ..) = entries.find(|&(_, _, _, name)| is_wanted(name))?;
        start.checked_add(offset.parse().ok()?)
    }
}
