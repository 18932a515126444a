//! What the built program says of itself: its functions, its variables and their types.

use std::ops::Range;

use gimli::constants as dw;
use itertools::Itertools;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use rustc_hash::FxHashMap;

use super::bytes::{Constants, MAX_WATCHED_BYTES};
use super::dwarf::{self, Entry, Op, ancestors, declaration, inherited};
use super::type_reader::TypeReader;
use super::types::{TypeId, Types};
use crate::runner::syntax::{Initialiser, Statements};
use crate::sim::{Context, Result, refuse};
use crate::trace::{Name, Sources};

pub(crate) struct Symbols {
    /// In the order of their addresses.
    functions: Vec<Function>,
    pub(super) globals: Vec<Variable>,
    pub(super) types: Types,
    pub(super) constants: Constants,
    /// The address of `steplab_probe`.
    pub(super) base: u64,
    /// The class that each virtual table belongs to.
    pub(super) vtables: Vec<(Range<u64>, TypeId)>,
    /// The locations of the variables that hold the length of an array, by their entries.
    pub(super) lengths: FxHashMap<usize, Locations>,
    pub(super) statements: Vec<Statements>,
    /// Whether a variable with no value is filled with a pattern, if the compiler can do that.
    pub(super) marks_unset: bool,
}

pub(super) type Locations = Vec<(Range<u64>, Vec<Op>)>;

pub(super) struct Function {
    pub name: Name,
    code: Range<u64>,
    pub frame_base: Locations,
    pub result: TypeId,
    /// The parameters, and then each block's variables before those of the blocks inside it.
    pub variables: Vec<Variable>,
}

pub(super) struct Variable {
    pub name: Name,
    pub kind: TypeId,
    /// 0 for a parameter.
    pub line: usize,
    pub last_line: usize,
    /// The code of its block.
    pub scope: Vec<Range<u64>>,
    pub locations: Locations,
    pub initialiser: Initialiser,
    /// Whether the source uses it as an array.
    pub is_indexed: bool,
}

impl Variable {
    /// For a global or static variable, its address in the program's file.
    pub(super) fn fixed_address(&self) -> Option<u64> {
        match self.locations.first()?.1[..] {
            [Op::Address(address)] => Some(address),
            _ => None,
        }
    }
}

struct Reader<'a> {
    entries: &'a [Entry],
    types: TypeReader<'a>,
    statements: &'a [Statements],
}

impl Reader<'_> {
    /// With the classes and namespaces around it, as in `Player::add`.
    fn full_name(&self, index: usize) -> Option<String> {
        let name = inherited(self.entries, index, |it| it.name.as_deref())?;
        let scopes = ancestors(self.entries, declaration(self.entries, index));
        let scopes = scopes.take_while(|it| {
            !matches!(
                it.tag,
                dw::DW_TAG_subprogram | dw::DW_TAG_lexical_block | dw::DW_TAG_compile_unit
            )
        });
        let scopes = scopes
            .filter_map(|it| {
                it.name
                    .as_deref()?
                    .split('<')
                    .next()
                    .filter(|it| !it.is_empty())
            })
            .collect_vec();
        if scopes.is_empty() && name.starts_with("operator()") {
            return Some("lambda".to_owned());
        }
        let name = if name.starts_with("operator") {
            name
        } else {
            name.split('<').next()?
        };
        Some(scopes.into_iter().rev().chain([name]).join("::"))
    }

    fn variable(&mut self, index: usize, name: &str, scope: &[Range<u64>]) -> Option<Variable> {
        let entries = self.entries;
        let entry =
            Some(&entries[index]).filter(|it| !it.is_declaration && !name.starts_with("__"))?;
        let line = inherited(entries, index, |it| Some(it.line).filter(|&line| line > 0));
        let line = line
            .filter(|_| entry.tag == dw::DW_TAG_variable)
            .unwrap_or(0);
        let statements = inherited(entries, index, |it| self.statements.get(it.file?));
        Some(Variable {
            name: name.into(),
            kind: self.types.read(inherited(entries, index, |it| it.kind)),
            line: statements.map_or(line, |it| it.first_line(line)),
            last_line: statements
                .and_then(|it| it.end_of_catch(line))
                .unwrap_or(usize::MAX),
            scope: scope.to_vec(),
            locations: entry.locations.clone(),
            is_indexed: statements.is_some_and(|it| it.is_indexed(name)),
            initialiser: statements.map_or(Initialiser::Other, |it| it.initialiser(line, name)),
        })
    }

    fn function(&mut self, index: usize) -> Option<Function> {
        let entries = self.entries;
        let (entry, mut variables) = (&entries[index], Vec::new());
        let mut blocks = vec![(index, &entry.code)];
        while let Some((block, scope)) = blocks.pop() {
            let mut own = Vec::new();
            for &child in &entries[block].children {
                match (
                    entries[child].tag,
                    inherited(entries, child, |it| it.name.as_deref()),
                ) {
                    (dw::DW_TAG_variable | dw::DW_TAG_formal_parameter, Some(name)) => {
                        own.extend(self.variable(child, name, scope));
                    }
                    (dw::DW_TAG_lexical_block, _) => blocks.push((child, &entries[child].code)),
                    _ => {}
                }
            }
            own.sort_by_key(|it| it.line);
            variables.extend(own);
        }
        Some(Function {
            name: self.full_name(index)?.into(),
            code: entry.code.first()?.clone(),
            frame_base: entry.locations.clone(),
            result: self.types.read(inherited(entries, index, |it| it.kind)),
            variables,
        })
    }

    /// A mangled name has each name after its length, so `_ZTV3Dog` ends with `3Dog`.
    fn class_of_vtable(&mut self, symbol: &str) -> Option<TypeId> {
        let name = symbol
            .trim_start_matches('_')
            .strip_prefix("ZTV")?
            .trim_end_matches('E');
        let mut classes = self.types.definitions.iter();
        let (_, &entry) =
            classes.find(|(class, _)| name.ends_with(&format!("{}{class}", class.len())))?;
        Some(self.types.read(Some(entry)))
    }
}

impl Symbols {
    /// `debug_information` is the file that holds it, if the program's own does not.
    pub(crate) fn read(
        program: &[u8],
        debug_information: Option<&[u8]>,
        sources: &Sources,
        statements: Vec<Statements>,
    ) -> Result<Self> {
        let place = || "steplab cannot read the program that the compiler has built";
        let file = object::File::parse(program).at(place)?;
        let debug_file = object::File::parse(debug_information.unwrap_or(program)).at(place)?;
        let entries = dwarf::read(&debug_file, sources).at(place)?;
        let mut reader = Reader {
            entries: &entries,
            types: TypeReader::new(&entries, &statements),
            statements: &statements,
        };
        let (mut functions, mut globals) = (Vec::new(), Vec::new());
        for (index, entry) in entries.iter().enumerate() {
            let is_local = || ancestors(&entries, index).any(|it| it.tag == dw::DW_TAG_subprogram);
            // GCC gives a lambda's function no file of its own.
            let is_students = inherited(&entries, index, |it| it.file).is_some()
                || (!entry.code.is_empty()
                    && ancestors(&entries, declaration(&entries, index))
                        .skip(1)
                        .any(|it| it.file.is_some()));
            if is_students && entry.tag == dw::DW_TAG_subprogram && !entry.code.is_empty() {
                functions.extend(reader.function(index));
            } else if is_students && entry.tag == dw::DW_TAG_variable && !is_local() {
                let global = reader
                    .full_name(index)
                    .and_then(|name| reader.variable(index, &name, &[]));
                globals.extend(
                    global.filter(|it| it.fixed_address().is_some_and(|address| address > 0)),
                );
            }
        }
        functions.sort_by_key(|it| it.code.start);
        globals.sort_by_key(|it| it.line);
        let globals = globals
            .into_iter()
            .unique_by(|it| it.name.clone())
            .collect();

        let named = file
            .symbols()
            .filter_map(|it| Some((it.name().ok()?, it.address(), it.size())));
        let (mut base, mut vtables) = (None, Vec::new());
        for (name, address, size) in named {
            base = base.or((name.trim_start_matches('_') == "steplab_probe").then_some(address));
            // Not every format has sizes. An object points just past its table's two first words.
            vtables.extend(
                reader
                    .class_of_vtable(name)
                    .map(|class| (address..address + size.max(17), class)),
            );
        }
        let Some(base) = base else {
            refuse!("{}: it has no symbols", place());
        };
        let is_constant = |it: &object::Section<'_, '_>| {
            matches!(
                it.kind(),
                SectionKind::ReadOnlyData | SectionKind::ReadOnlyString
            ) && it.address() > 0
        };
        let constants = file.sections().filter(is_constant);
        let lengths = entries.iter().filter_map(|it| match it.bound {
            Some((dwarf::Bound::Variable(index), _)) => {
                Some((index, entries[index].locations.clone()))
            }
            _ => None,
        });
        Ok(Self {
            functions,
            globals,
            types: reader.types.types,
            constants: constants
                .filter_map(|it| Some((it.address(), it.data().ok()?.to_vec())))
                .collect(),
            base,
            vtables,
            lengths: lengths.collect(),
            marks_unset: !sources.environment.zeroes_unset,
            statements,
        })
    }

    /// The index of the function that has this address.
    pub(super) fn function_at(&self, address: u64) -> Option<usize> {
        let index = self
            .functions
            .partition_point(|it| it.code.start <= address)
            .checked_sub(1)?;
        self.functions[index]
            .code
            .contains(&address)
            .then_some(index)
    }

    pub(super) fn function(&self, index: usize) -> &Function {
        &self.functions[index]
    }

    /// The address and the size of each global or static variable.
    pub(super) fn fixed_variables(&self) -> impl Iterator<Item = (u64, u64)> {
        let all = self
            .globals
            .iter()
            .chain(self.functions.iter().flat_map(|it| &it.variables));
        all.filter_map(|it| {
            Some((
                it.fixed_address().filter(|&at| at > 0)?,
                self.types[it.kind].size,
            ))
        })
    }

    /// Tells the harness what to watch, as pairs of an offset from `steplab_probe` and a size.
    pub(crate) fn ranges_of_globals(&self) -> Vec<u8> {
        let ranges = self.fixed_variables();
        let words =
            ranges.flat_map(|(at, size)| [at.wrapping_sub(self.base), size.min(MAX_WATCHED_BYTES)]);
        words.flat_map(u64::to_ne_bytes).collect()
    }
}
