//! Reads DWARF debug information into a plain tree, with only the attributes that steplab uses.

use std::ops::Range;

use gimli::constants as dw;
use gimli::{AttributeValue, DwTag, EndianSlice, Expression, LittleEndian, Operation, UnitRef};
use object::{Object, ObjectSection};
use rustc_hash::FxHashMap;

use crate::trace::Sources;

type Reader<'a> = EndianSlice<'a, LittleEndian>;

/// A step of the little program that computes an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    /// An address in the program's file.
    Address(u64),
    /// A register's value, plus an offset.
    Register(u16, i64),
    FrameBase(i64),
    /// The address just above the frame.
    FrameTop,
    Add(i64),
    Load,
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) enum Bound {
    Number(u64),
    /// These compute the number itself.
    Computed(Vec<Op>),
    /// The entry of a variable that holds it.
    Variable(usize),
}

/// Entries refer to each other by their index in the list of all.
#[derive(Debug)]
pub(super) struct Entry {
    pub tag: DwTag,
    pub parent: usize,
    pub children: Vec<usize>,
    pub name: Option<String>,
    pub kind: Option<usize>,
    /// The declaration that this entry completes.
    pub origin: Option<usize>,
    pub size: Option<u64>,
    pub encoding: Option<gimli::DwAte>,
    /// A member's offset, in bits.
    pub offset: Option<u64>,
    pub bits: Option<u64>,
    pub constant: Option<i64>,
    /// With what to add to it to get the number of items.
    pub bound: Option<(Bound, u64)>,
    /// A variable's address or a function's frame base, for each range of code.
    pub locations: Vec<(Range<u64>, Vec<Op>)>,
    pub code: Vec<Range<u64>>,
    /// An index into the sources, if it is declared in one.
    pub file: Option<usize>,
    pub line: usize,
    pub is_declaration: bool,
}

/// Which of the sources a compiler means by this path.
pub(crate) fn source_index(sources: &Sources, path: &str) -> Option<usize> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|&it| it != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    let is_in_sources = |folder: &str| folder.is_empty() || folder.ends_with("/source/");
    (sources.files.iter()).position(|file| path.strip_suffix(&file.name).is_some_and(is_in_sources))
}

fn ops_of<'a>(
    expression: Expression<Reader<'a>>,
    unit: UnitRef<'_, Reader<'a>>,
) -> gimli::Result<Vec<Op>> {
    let (mut operations, mut ops) = (expression.operations(unit.encoding()), Vec::new());
    while let Ok(Some(operation)) = operations.next() {
        ops.push(match operation {
            Operation::Address { address } => Op::Address(address),
            Operation::AddressIndex { index } => Op::Address(unit.address(index)?),
            Operation::Register { register } => Op::Register(register.0, 0),
            Operation::RegisterOffset {
                register, offset, ..
            } => Op::Register(register.0, offset),
            Operation::FrameOffset { offset } => Op::FrameBase(offset),
            Operation::CallFrameCFA => Op::FrameTop,
            Operation::PlusConstant { value } => Op::Add(value.cast_signed()),
            Operation::Deref { .. } => Op::Load,
            _ => Op::Unknown,
        });
    }
    Ok(ops)
}

fn files_of(unit: UnitRef<'_, Reader<'_>>, sources: &Sources) -> FxHashMap<u64, usize> {
    let Some(header) = unit
        .line_program
        .as_ref()
        .map(gimli::IncompleteLineProgram::header)
    else {
        return FxHashMap::default();
    };
    let text = |value| {
        unit.attr_string(value)
            .map(|it| it.to_string_lossy().into_owned())
            .ok()
    };
    let source_of = |number| {
        let file = header.file(number)?;
        let folder = file
            .directory(header)
            .and_then(text)
            .unwrap_or_else(|| ".".to_owned());
        Some((
            number,
            source_index(sources, &format!("{folder}/{}", text(file.path_name())?))?,
        ))
    };
    (0..=header.file_names().len() as u64)
        .filter_map(source_of)
        .collect()
}

fn entry_of<'a>(
    die: &gimli::DebuggingInformationEntry<Reader<'a>>,
    unit: UnitRef<'_, Reader<'a>>,
    files: &FxHashMap<u64, usize>,
    indexes: &FxHashMap<usize, usize>,
) -> gimli::Result<Entry> {
    let number = |name| die.attr(name).and_then(gimli::Attribute::udata_value);
    let index_of = |value| match value {
        AttributeValue::UnitRef(gimli::UnitOffset(offset)) => indexes.get(&offset).copied(),
        _ => None,
    };
    let reference = |name| die.attr_value(name).and_then(index_of);
    let bound_in = |name| match die.attr_value(name)? {
        AttributeValue::Exprloc(expression) => ops_of(expression, unit).ok().map(Bound::Computed),
        value => value
            .udata_value()
            .map(Bound::Number)
            .or(index_of(value).map(Bound::Variable)),
    };
    let mut locations = Vec::new();
    match die
        .attr_value(dw::DW_AT_location)
        .or(die.attr_value(dw::DW_AT_frame_base))
    {
        Some(AttributeValue::Exprloc(expression)) => {
            locations.push((0..u64::MAX, ops_of(expression, unit)?));
        }
        Some(list) => {
            let mut list = unit.attr_locations(list)?;
            while let Some(Ok(Some(it))) = list.as_mut().map(gimli::LocListIter::next) {
                locations.push((it.range.begin..it.range.end, ops_of(it.data, unit)?));
            }
        }
        None => {}
    }
    let (mut ranges, mut code) = (unit.die_ranges(die)?, Vec::new());
    while let Ok(Some(range)) = ranges.next() {
        code.push(range.begin..range.end);
    }
    let (size, bits) = (number(dw::DW_AT_byte_size), number(dw::DW_AT_bit_size));
    // The older way to place a bit-field counts from the most significant bit of its unit.
    let from_top = number(dw::DW_AT_bit_offset).zip(size.zip(bits));
    let within = from_top.map_or(0, |(from_top, (size, bits))| {
        (8 * size).saturating_sub(from_top + bits)
    });
    let offset = number(dw::DW_AT_data_member_location).map(|bytes| 8 * bytes + within);
    let name = die
        .attr_value(dw::DW_AT_name)
        .map(|it| unit.attr_string(it))
        .transpose()?;
    let constant = die.attr_value(dw::DW_AT_const_value);
    Ok(Entry {
        tag: die.tag(),
        parent: 0,
        children: Vec::new(),
        name: name.map(|it| it.to_string_lossy().into_owned()),
        kind: reference(dw::DW_AT_type),
        origin: reference(dw::DW_AT_specification).or(reference(dw::DW_AT_abstract_origin)),
        size,
        encoding: number(dw::DW_AT_encoding).map(|it| gimli::DwAte(it as u8)),
        offset: number(dw::DW_AT_data_bit_offset).or(offset),
        bits,
        constant: constant
            .and_then(|it| it.udata_value().map(u64::cast_signed).or(it.sdata_value())),
        bound: bound_in(dw::DW_AT_count)
            .zip(Some(0))
            .or(bound_in(dw::DW_AT_upper_bound).zip(Some(1))),
        locations,
        code,
        file: number(dw::DW_AT_decl_file).and_then(|it| files.get(&it).copied()),
        line: number(dw::DW_AT_decl_line).unwrap_or(0) as usize,
        is_declaration: die.has_attr(dw::DW_AT_declaration),
    })
}

pub(super) fn read(file: &object::File<'_>, sources: &Sources) -> gimli::Result<Vec<Entry>> {
    let dwarf = gimli::Dwarf::load(|section| {
        let data = file
            .section_by_name(section.name())
            .and_then(|it| it.data().ok());
        gimli::Result::Ok(EndianSlice::new(data.unwrap_or_default(), LittleEndian))
    })?;
    let (mut headers, mut entries) = (dwarf.units(), Vec::<Entry>::new());
    while let Some(header) = headers.next()? {
        let unit = dwarf.unit(header)?;
        let unit = unit.unit_ref(&dwarf);
        let (files, mut indexes) = (files_of(unit, sources), FxHashMap::default());
        if files.is_empty() {
            continue;
        }
        // An entry may refer to a later one, so they are all numbered first.
        let mut cursor = unit.entries();
        while let Some(die) = cursor.next_dfs()? {
            indexes.insert(die.offset().0, entries.len() + indexes.len());
        }
        let (mut cursor, mut ancestors) = (unit.entries(), Vec::new());
        while let Some(die) = cursor.next_dfs()? {
            let index = entries.len();
            ancestors.truncate(die.depth() as usize);
            entries.push(entry_of(die, unit, &files, &indexes)?);
            entries[index].parent = ancestors.last().copied().unwrap_or(index);
            if let Some(&parent) = ancestors.last() {
                entries[parent].children.push(index);
            }
            ancestors.push(index);
        }
    }
    Ok(entries)
}

/// Finds an attribute in an entry, or else in the declarations that it completes.
pub(super) fn inherited<'a, T>(
    entries: &'a [Entry],
    index: usize,
    attribute: impl Fn(&'a Entry) -> Option<T>,
) -> Option<T> {
    let origins = std::iter::successors(Some(index), |&it| entries[it].origin);
    origins.take(4).find_map(|it| attribute(&entries[it]))
}

/// The entry that declares this one, and whose parents give its full name.
pub(super) fn declaration(entries: &[Entry], index: usize) -> usize {
    let origins = std::iter::successors(Some(index), |&it| entries[it].origin);
    origins.take(4).last().unwrap_or(index)
}

/// From its parent outwards.
pub(super) fn ancestors(entries: &[Entry], index: usize) -> impl Iterator<Item = &Entry> {
    let parent = |&it: &usize| Some(entries[it].parent).filter(|&parent| parent < it);
    std::iter::successors(parent(&index), parent).map(|it| &entries[it])
}
