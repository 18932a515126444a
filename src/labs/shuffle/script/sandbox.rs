//! A Rhai engine that offers `items`, `n`, `random` and `swap`, and nothing outside itself.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::{AST, ASTNode, Engine, Expr, Scope, Stmt};

use super::chance::Chance;
use super::compare::define_comparisons;
use super::error::{UNKNOWN_LINE, runtime_mistake, syntax_mistake};
use super::items::Items;
use super::limits::{EngineResult, MAX_OPERATIONS, Meter, limited_engine};
use super::pad::define_pads;
use super::portable::{define_function_list, define_maths};
use super::sort::define_sorts;
use crate::sim::{Context, Mistake, Result, Watchdog};

/// What a script did, or the mistake in it.
pub(crate) type ScriptResult<T> = std::result::Result<T, Mistake>;

pub(crate) struct Sandbox {
    pub(super) engine: Engine,
    pub(super) items: Items,
    pub chance: Rc<RefCell<Chance>>,
    meter: Rc<Meter>,
    ast: AST,
}

impl Sandbox {
    pub(crate) fn new(source: &str, chance: Chance, watchdog: &Watchdog) -> ScriptResult<Self> {
        let meter = Rc::new(Meter::new(watchdog));
        let chance = Rc::new(RefCell::new(chance));
        let mut engine = limited_engine(Rc::clone(&meter));
        define_sorts(&mut engine);
        define_pads(&mut engine);
        define_comparisons(&mut engine);
        define_maths(&mut engine);
        define_function_list(&mut engine);
        define_random(&mut engine, Rc::clone(&chance));

        let ast = engine
            .compile(source)
            .map_err(|error| syntax_mistake(&error))?;
        let mut sandbox = Self {
            engine,
            items: Items::new(),
            chance,
            meter,
            ast,
        };
        // These define `swap` and limit the memory, so they are needed even if nobody listens.
        sandbox.on_swap(|_, _| {});
        sandbox.on_statement(|_, _| Ok(()));
        Ok(sandbox)
    }

    /// Defines `swap`, which tells `listener` its rows.
    pub(super) fn on_swap(&mut self, listener: impl Fn(usize, usize) + 'static) {
        let items = self.items.clone();
        let swap = move |i: i64, j: i64| -> EngineResult {
            items.swap(i, j)?;
            listener(i as usize, j as usize);
            Ok(())
        };
        self.engine.register_fn("swap", swap);
    }

    /// Tells `listener` of each statement that is about to run, and its line.
    pub(super) fn on_statement(
        &mut self,
        listener: impl Fn(usize, &Scope<'_>) -> EngineResult + 'static,
    ) {
        let meter = Rc::clone(&self.meter);
        let bare_expressions = bare_expressions(&self.ast);
        let first_debugger = OnceCell::new();
        #[expect(
            deprecated,
            reason = "Rhai marks its debugging interface so because it may change, not go away"
        )]
        self.engine.register_debugger(
            |_, debugger| debugger,
            move |mut context, event, node, _, position| {
                // The debugger keeps every call's arguments, and the engine copies it for each element that a
                // built-in function visits. Deep in a recursion one such function would run for minutes,
                // unwatched. So it is made to forget them.
                let debugger = context.global_runtime_state_mut().debugger_mut();
                let forgetful = first_debugger.get_or_init(|| debugger.clone());
                if !debugger.call_stack().is_empty() {
                    debugger.clone_from(forgetful);
                }

                let is_about_to_run = matches!(event, DebuggerEvent::Start | DebuggerEvent::Step);
                if is_about_to_run && is_statement(node, &bare_expressions) {
                    meter.count_memory(context.scope(), context.this_ptr())?;
                    if let Some(line) = position.line() {
                        listener(line, context.scope())?;
                    }
                }
                Ok(DebuggerCommand::StepInto)
            },
        );
    }

    /// Whether the last run was stopped for taking too many operations.
    pub(super) fn ran_out(&self) -> bool {
        self.operations() >= MAX_OPERATIONS
    }

    /// The work that the last run took.
    pub(crate) fn operations(&self) -> u64 {
        self.meter.operations()
    }

    ///
    /// The outer error is the watchdog's, and says nothing about the script.
    pub(crate) fn run(&self, size: usize) -> Result<ScriptResult<Vec<i64>>> {
        self.items.reset(size);
        self.meter.start_run();
        let mut scope = Scope::new();
        scope.push_constant("n", size as i64);
        scope.push_dynamic("items", self.items.handle());
        let outcome = self.engine.run_ast_with_scope(&mut scope, &self.ast);
        let outcome = outcome.map_err(|error| runtime_mistake(*error));
        self.meter.refuse_if_stopped().at(|| match &outcome {
            Err(Mistake { line, .. }) if *line != UNKNOWN_LINE => {
                format!("the script was stopped at line {line}, perhaps in an endless loop")
            }
            _ => "the script was stopped, perhaps in an endless loop".to_owned(),
        })?;
        Ok(outcome.and_then(|()| self.final_items()))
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

fn define_random(engine: &mut Engine, chance: Rc<RefCell<Chance>>) {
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
            let offset = chance.borrow_mut().below(below.abs_diff(from));
            Ok(from.wrapping_add_unsigned(offset))
        },
    );
}

/// Whether the debugger should stop here. Loops and blocks only hold other statements.
fn is_statement(node: ASTNode<'_>, bare_expressions: &[usize]) -> bool {
    match node {
        ASTNode::Stmt(
            Stmt::For(..) | Stmt::While(..) | Stmt::Do(..) | Stmt::Block(_) | Stmt::Noop(_),
        ) => false,
        ASTNode::Expr(expression) => bare_expressions.binary_search(&address(expression)).is_ok(),
        _ => true,
    }
}

/// The sorted addresses of the expressions that stand as statements, such as `swap(i, j);`.
/// Rhai announces them only as expressions, so they must be known by their place in the tree.
fn bare_expressions(ast: &AST) -> Vec<usize> {
    let mut addresses = Vec::new();
    ast.walk(&mut |path| {
        if let Some(ASTNode::Stmt(Stmt::Expr(expression))) = path.last() {
            addresses.push(address(expression));
        }
        true // Walk on.
    });
    addresses.sort_unstable();
    addresses
}

fn address(expression: &Expr) -> usize {
    std::ptr::from_ref(expression).addr()
}
