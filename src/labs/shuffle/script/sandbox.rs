//! A Rhai engine that offers `items`, `n`, `random` and `swap`, and nothing outside itself.
//!
//! Scripts arrive in other people's files. Modules and the clock are left out of the build
//! (see `Cargo.toml`); everything else is bounded here.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::{
    AST, ASTNode, Array, Blob, Dynamic, Engine, EvalAltResult, Expr, FnPtr, ImmutableString, Map,
    NativeCallContext, Position, Scope, Stmt,
};

use crate::labs::shuffle::SIZE_LIMITS;

use crate::sim::number::grouped;
use crate::sim::{Mistake, Result, Rng, refuse};

const MAX_OPERATIONS: u64 = 1_000_000;
/// Enough for a recursive shuffle of the largest array.
const MAX_CALL_DEPTH: usize = *SIZE_LIMITS.end() + 8;
/// In all the arrays, maps and strings that one function can see.
const MAX_ELEMENTS: usize = 2_000;
/// One operation can sort a whole array, so each statement pays one more for so many elements held,
/// beyond those of the largest shuffle.
const ELEMENTS_PER_OPERATION: usize = 16;

type Outcome<T> = std::result::Result<T, Box<EvalAltResult>>;

/// Turns a panic in the engine into an error, so that a script cannot end the program.
pub(crate) fn contain_panics<T>(work: impl FnOnce() -> T) -> Result<T> {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
        Ok(result) => Ok(result),
        Err(_) => refuse!("the script engine failed on this script"),
    }
}

/// Where `random` gets its answers.
#[derive(Debug)]
pub(crate) enum Chance {
    Rng(Rng),
    /// Set answers, each with the number of choices that it had. Further calls answer 0 and are added.
    Path {
        choices: Vec<(u64, u64)>,
        used: usize,
    },
}

impl Chance {
    fn below(&mut self, bound: u64) -> u64 {
        match self {
            Self::Rng(rng) => rng.below(bound),
            Self::Path { choices, used } => {
                if *used == choices.len() {
                    choices.push((0, bound));
                }
                *used += 1;
                choices[*used - 1].0
            }
        }
    }
}

/// The script's `items`, which `swap` must reach too, even from inside a function.
#[derive(Clone, Debug)]
pub(crate) struct Items(Dynamic);

impl Items {
    /// `None` while the array is in use by one of its own methods.
    pub(crate) fn read(&self) -> Option<std::result::Result<Vec<i64>, String>> {
        let value = self.0.read_lock::<Dynamic>()?;
        let array = value
            .read_lock::<Array>()
            .filter(|array| array.len() <= *SIZE_LIMITS.end());
        let items = array.and_then(|array| array.iter().map(|item| item.as_int().ok()).collect());
        Some(items.ok_or_else(|| {
            format!(
                "`items` must stay an array of at most {} whole numbers",
                SIZE_LIMITS.end()
            )
        }))
    }

    fn reset(&self, size: usize) {
        if let Some(mut value) = self.0.clone().write_lock::<Dynamic>() {
            *value = (1..=size as i64)
                .map(Dynamic::from_int)
                .collect::<Array>()
                .into();
        }
    }

    fn swap(&self, i: i64, j: i64) -> Outcome<(usize, usize)> {
        let mut handle = self.0.clone();
        let mut array = handle
            .write_lock::<Array>()
            .ok_or("`swap` cannot reach `items` here")?;
        let row = |index: i64| {
            let complaint = || {
                format!(
                    "swap({i}, {j}): index {index} is out of range for {} items, which count from 0",
                    array.len()
                )
            };
            usize::try_from(index)
                .ok()
                .filter(|&row| row < array.len())
                .ok_or_else(complaint)
        };
        let (i, j) = (row(i)?, row(j)?);
        array.swap(i, j);
        Ok((i, j))
    }
}

pub(crate) struct Sandbox {
    engine: Engine,
    pub(super) items: Items,
    pub chance: Rc<RefCell<Chance>>,
    operations: Rc<Cell<u64>>,
    elements_seen: Rc<Cell<usize>>,
    ast: AST,
}

impl Sandbox {
    pub(crate) fn new(source: &str, chance: Chance) -> std::result::Result<Self, Mistake> {
        let mut engine = Engine::new();
        engine
            .set_max_operations(MAX_OPERATIONS)
            .set_max_call_levels(MAX_CALL_DEPTH)
            .set_max_expr_depths(48, 32);
        engine
            .set_max_array_size(MAX_ELEMENTS)
            .set_max_string_size(MAX_ELEMENTS)
            .set_max_map_size(MAX_ELEMENTS);
        engine.set_max_variables(64).set_max_functions(64);
        // What closures and curried functions hold is not counted against the limits on size.
        engine
            .set_allow_anonymous_fn(false)
            .disable_symbol("curry")
            .disable_symbol("eval");
        engine.on_print(|_| {}).on_debug(|_, _, _| {});
        engine.register_fn("sleep", |_: i64| -> Outcome<()> {
            Err("a script cannot sleep".into())
        });
        engine.register_fn("sleep", |_: f64| -> Outcome<()> {
            Err("a script cannot sleep".into())
        });

        let operations = Rc::new(Cell::new(0));
        let elements_seen = Rc::new(Cell::new(0));
        let (counter, seen) = (Rc::clone(&operations), Rc::clone(&elements_seen));
        engine.on_progress(move |count| {
            counter.set(count + (seen.get() / ELEMENTS_PER_OPERATION) as u64);
            (counter.get() > MAX_OPERATIONS).then_some(Dynamic::UNIT)
        });
        for name in ["sort", "sort_by"] {
            engine.register_fn(name, insertion_sort);
        }
        for name in ["order", "order_by"] {
            engine.register_fn(
                name,
                |context: NativeCallContext<'_>, mut copy: Array, compare: FnPtr| {
                    insertion_sort(context, &mut copy, compare).map(|()| copy)
                },
            );
        }

        let chance = Rc::new(RefCell::new(chance));
        let source_of_chance = Rc::clone(&chance);
        engine.register_fn("random", move |from: i64, below: i64| -> Outcome<i64> {
            if from >= below {
                return Err(format!(
                    "random({from}, {below}) has nothing to choose from: the first number must be the smaller"
                )
                .into());
            }
            Ok(from.wrapping_add_unsigned(source_of_chance.borrow_mut().below(below.abs_diff(from))))
        });

        let ast = engine.compile(source).map_err(|error| Mistake {
            line: error.position().line().unwrap_or(1),
            message: format!("syntax error: {}", error.err_type()),
        })?;
        let items = Items(Dynamic::from_array(Array::new()).into_shared());
        let mut sandbox = Self {
            engine,
            items,
            chance,
            operations,
            elements_seen,
            ast,
        };
        sandbox.on_swap(|_, _| {});
        sandbox.on_statement(|_, _| Ok(()));
        Ok(sandbox)
    }

    /// Defines `swap`, which tells `listener` its rows.
    pub(super) fn on_swap(&mut self, listener: impl Fn(usize, usize) + 'static) {
        let items = self.items.clone();
        self.engine.register_fn("swap", move |i: i64, j: i64| {
            items.swap(i, j).map(|(i, j)| listener(i, j))
        });
    }

    /// Tells `listener` of each statement that is about to run, and its line.
    pub(super) fn on_statement(
        &mut self,
        listener: impl Fn(usize, &Scope<'_>) -> Outcome<()> + 'static,
    ) {
        let elements_seen = Rc::clone(&self.elements_seen);
        let bare_expressions = bare_expressions(&self.ast);
        #[expect(
            deprecated,
            reason = "Rhai marks its debugging interface so because it may change, not go away"
        )]
        self.engine.register_debugger(
            |_, debugger| debugger,
            move |context, event, node, _, position| {
                let is_step = match node {
                    // Loops and blocks only hold other statements.
                    ASTNode::Stmt(
                        Stmt::For(..)
                        | Stmt::While(..)
                        | Stmt::Do(..)
                        | Stmt::Block(_)
                        | Stmt::Noop(_),
                    ) => false,
                    ASTNode::Expr(expression) => {
                        bare_expressions.binary_search(&address(expression)).is_ok()
                    }
                    _ => true,
                };
                if is_step && matches!(event, DebuggerEvent::Start | DebuggerEvent::Step) {
                    // Rhai's own limits miss what grows by assignment to an element, as in `a[0] = a`.
                    let values = context
                        .scope()
                        .iter_raw()
                        .map(|(_, _, value)| value)
                        .chain(context.this_ptr());
                    let held: usize = values.map(elements).sum();
                    elements_seen
                        .set(elements_seen.get() + held.saturating_sub(*SIZE_LIMITS.end()));
                    if held > MAX_ELEMENTS {
                        return Err(EvalAltResult::ErrorDataTooLarge(
                            String::new(),
                            Position::NONE,
                        )
                        .into());
                    }
                    position
                        .line()
                        .map_or(Ok(()), |line| listener(line, context.scope()))?;
                }
                Ok(DebuggerCommand::StepInto)
            },
        );
    }

    /// Whether the last run was stopped for taking too many operations.
    pub(super) fn ran_out(&self) -> bool {
        self.operations.get() >= MAX_OPERATIONS
    }

    /// The work that the last run took.
    pub(crate) fn operations(&self) -> u64 {
        self.operations.get()
    }

    /// Runs the script on the items 1 to `size`. A failure's line is 0 where the engine knows none.
    pub(crate) fn run(&self, size: usize) -> std::result::Result<Vec<i64>, Mistake> {
        self.items.reset(size);
        self.elements_seen.set(0);
        let mut scope = Scope::new();
        scope
            .push_constant("n", size as i64)
            .push_dynamic("items", self.items.0.clone());
        self.engine
            .run_ast_with_scope(&mut scope, &self.ast)
            .map_err(|error| describe(*error))?;
        self.items
            .read()
            .unwrap_or(Ok(Vec::new()))
            .map_err(|message| Mistake { line: 0, message })
    }
}

/// Takes the place of Rhai's sort, which panics on a comparison that contradicts itself.
/// Sorting by a coin is a classic wrong shuffle, so it must run.
#[expect(clippy::needless_pass_by_value, reason = "Rhai passes these by value")]
fn insertion_sort(
    context: NativeCallContext<'_>,
    array: &mut Array,
    compare: FnPtr,
) -> Outcome<()> {
    for next in 1..array.len() {
        for row in (1..=next).rev() {
            let answer: Dynamic = compare
                .call_within_context(&context, (array[row - 1].clone(), array[row].clone()))?;
            if answer
                .as_int()
                .map(|sign| sign <= 0)
                .or(answer.as_bool())
                .map_err(|_| "a comparison must give a whole number")?
            {
                break;
            }
            array.swap(row - 1, row);
        }
    }
    Ok(())
}

fn address(expression: &Expr) -> usize {
    std::ptr::from_ref(expression).addr()
}

/// The expressions that stand as statements, such as `swap(i, j);`. The debugger announces them only
/// as expressions, so they must be known by their place in the tree.
fn bare_expressions(ast: &AST) -> Vec<usize> {
    let mut addresses = Vec::new();
    ast.walk(&mut |path| {
        if let Some(ASTNode::Stmt(Stmt::Expr(expression))) = path.last() {
            addresses.push(address(expression));
        }
        true
    });
    addresses.sort_unstable();
    addresses
}

/// How many elements and characters a value holds, at any depth.
fn elements(value: &Dynamic) -> usize {
    if !value.is_shared() && value.is_int() {
        0
    } else if let Some(array) = value.read_lock::<Array>() {
        array.len() + array.iter().map(elements).sum::<usize>()
    } else if let Some(map) = value.read_lock::<Map>() {
        map.iter()
            .map(|(key, value)| 1 + key.len() + elements(value))
            .sum()
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        text.len()
    } else {
        value.read_lock::<Blob>().map_or(0, |blob| blob.len())
    }
}

fn describe(mut error: EvalAltResult) -> Mistake {
    while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
        error = *inner;
    }
    let line = error.take_position().line().unwrap_or(0);
    let message = match error {
        EvalAltResult::ErrorTooManyOperations(_) | EvalAltResult::ErrorTerminated(..) => {
            format!(
                "still running after the limit of {} operations: is this loop endless?",
                grouped(MAX_OPERATIONS)
            )
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            format!(
                "too much memory: the limit for all arrays, maps and strings together is {} elements",
                grouped(MAX_ELEMENTS)
            )
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            format!("calls are nested deeper than the limit of {MAX_CALL_DEPTH}")
        }
        EvalAltResult::ErrorArrayBounds(length, index, _) => {
            format!("index {index} is out of range for {length} items, which count from 0")
        }
        EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
        other => other.to_string(),
    };
    Mistake { line, message }
}
