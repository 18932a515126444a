//! A Rhai engine that gives a script `items`, `n`, `random` and `swap`, and no access to the
//! system.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::{AST, ASTNode, Dynamic, Engine, Expr, Scope, Stmt};

use super::compare::define_comparisons;
use super::error::{UNKNOWN_LINE, runtime_mistake, syntax_mistake};
use super::items::Items;
use super::limits::{EngineResult, MAX_OPERATIONS, Meter, limited_engine};
use super::pad::define_pads;
use super::portable::{define_function_list, define_maths};
use super::random_source::RandomSource;
use super::sort::define_sorts;
use crate::sim::{Context, Mistake, Result, Watchdog};

/// A script's result, or the error in the script.
pub(crate) type ScriptResult<T> = std::result::Result<T, Mistake>;

pub(crate) struct Sandbox {
    pub(super) engine: Engine,
    pub(super) items: Items,
    pub random_source: Rc<RefCell<RandomSource>>,
    meter: Rc<Meter>,
    ast: AST,
}

impl Sandbox {
    pub(crate) fn new(
        source: &str,
        random_source: RandomSource,
        watchdog: &Watchdog,
    ) -> ScriptResult<Self> {
        let meter = Rc::new(Meter::new(watchdog));
        let random_source = Rc::new(RefCell::new(random_source));
        let mut engine = limited_engine(Rc::clone(&meter));
        define_sorts(&mut engine);
        define_pads(&mut engine);
        define_comparisons(&mut engine);
        define_maths(&mut engine);
        define_function_list(&mut engine);
        define_random(&mut engine, Rc::clone(&random_source));

        let ast = engine
            .compile(source)
            .map_err(|error| syntax_mistake(&error))?;
        let mut sandbox = Self {
            engine,
            items: Items::new(),
            random_source,
            meter,
            ast,
        };
        // These calls define `swap` and enforce the memory limit, so they are always needed.
        sandbox.on_swap(|_, _| {});
        sandbox.on_statement(|_, _| Ok(()));
        Ok(sandbox)
    }

    /// Defines the script's `swap` function. It calls `listener` with the two rows after each swap.
    pub(super) fn on_swap(&mut self, listener: impl Fn(usize, usize) + 'static) {
        let items = self.items.clone();
        let swap = Rc::new(move |i: i64, j: i64| -> EngineResult {
            items.swap(i, j)?;
            listener(i as usize, j as usize);
            Ok(())
        });
        let (items, swap_items) = (self.items.clone(), Rc::clone(&swap));
        // The listings in other languages pass the array, and students copy them.
        let swap_in = move |array: Dynamic, i: i64, j: i64| -> EngineResult {
            if !items.equals(&array) {
                return Err("`swap` works only on `items`: write swap(items, i, j)".into());
            }
            swap_items(i, j)
        };
        self.engine
            .register_fn("swap", move |i: i64, j: i64| swap(i, j));
        self.engine.register_fn("swap", swap_in);
    }

    /// Calls `listener` with the line number and the variables before each statement runs.
    pub(super) fn on_statement(
        &mut self,
        listener: impl Fn(usize, &Scope<'_>) -> EngineResult + 'static,
    ) {
        let meter = Rc::clone(&self.meter);
        let expression_statements = expression_statements(&self.ast);
        let initial_debugger = OnceCell::new();
        #[expect(
            deprecated,
            reason = "Rhai marks its debugging interface so because it may change, not go away"
        )]
        self.engine.register_debugger(
            |_, debugger| debugger,
            move |mut context, event, node, _, position| {
                // Rhai's debugger stores the arguments of every active call, and the engine clones
                // it for each element that a built-in function visits. In a deep recursion that can
                // take minutes, with no watchdog check. So keep the debugger's call stack empty.
                let debugger = context.global_runtime_state_mut().debugger_mut();
                let without_calls = initial_debugger.get_or_init(|| debugger.clone());
                if !debugger.call_stack().is_empty() {
                    debugger.clone_from(without_calls);
                }

                let is_about_to_run = matches!(event, DebuggerEvent::Start | DebuggerEvent::Step);
                if is_about_to_run && is_statement(node, &expression_statements) {
                    meter.count_memory(context.scope(), context.this_ptr())?;
                    if let Some(line) = position.line() {
                        listener(line, context.scope())?;
                    }
                }
                Ok(DebuggerCommand::StepInto)
            },
        );
    }

    pub(super) fn hit_operation_limit(&self) -> bool {
        self.operations() >= MAX_OPERATIONS
    }

    /// The number of operations that the last run took.
    pub(crate) fn operations(&self) -> u64 {
        self.meter.operations()
    }

    /// Runs the script on the items 1 to `size`, and returns their final order. The outer error
    /// means that the watchdog stopped the run. The inner error is a mistake in the script.
    pub(crate) fn run(&self, size: usize) -> Result<ScriptResult<Vec<i64>>> {
        self.items.reset(size);
        self.meter.start_run();
        let mut scope = Scope::new();
        scope.push_constant("n", size as i64);
        scope.push_dynamic("items", self.items.handle());
        let result = self.engine.run_ast_with_scope(&mut scope, &self.ast);
        let result = result.map_err(|error| runtime_mistake(*error));
        self.meter.refuse_if_stopped().at(|| match &result {
            Err(Mistake { line, .. }) if *line != UNKNOWN_LINE => {
                format!("the script was stopped at line {line}, perhaps in an endless loop")
            }
            _ => "the script was stopped, perhaps in an endless loop".to_owned(),
        })?;
        Ok(result.and_then(|()| self.final_items()))
    }

    fn final_items(&self) -> ScriptResult<Vec<i64>> {
        match self.items.read() {
            Ok(items) => Ok(items.unwrap_or_default()),
            Err(message) => Err(Mistake {
                line: UNKNOWN_LINE,
                message,
            }),
        }
    }
}

fn define_random(engine: &mut Engine, random_source: Rc<RefCell<RandomSource>>) {
    engine.register_fn(
        "random",
        move |from: i64, below: i64| -> EngineResult<i64> {
            if from >= below {
                let message = format!(
                    "random({from}, {below}) has nothing to choose from: the first number must be \
                 the smaller"
                );
                return Err(message.into());
            }
            let offset = random_source.borrow_mut().below(below.abs_diff(from));
            Ok(from.wrapping_add_unsigned(offset))
        },
    );
}

/// Whether this node counts as a step. Loops and blocks do not, as they only hold other statements.
fn is_statement(node: ASTNode<'_>, expression_statements: &[usize]) -> bool {
    match node {
        ASTNode::Stmt(
            Stmt::For(..) | Stmt::While(..) | Stmt::Do(..) | Stmt::Block(_) | Stmt::Noop(_),
        ) => false,
        ASTNode::Expr(expression) => expression_statements
            .binary_search(&address(expression))
            .is_ok(),
        _ => true,
    }
}

/// Returns the sorted addresses of the expressions that are used as statements, like `swap(i, j);`.
/// Rhai's debugger reports these like any other expression, so they are recognised by address.
fn expression_statements(ast: &AST) -> Vec<usize> {
    let mut addresses = Vec::new();
    ast.walk(&mut |path| {
        if let Some(ASTNode::Stmt(Stmt::Expr(expression))) = path.last() {
            addresses.push(address(expression));
        }
        true // Continue the walk.
    });
    addresses.sort_unstable();
    addresses
}

fn address(expression: &Expr) -> usize {
    std::ptr::from_ref(expression).addr()
}
