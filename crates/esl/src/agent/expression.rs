//! JMESPath as the harness's Python library has it, where `<` and its kin also order texts.

use super::arguments::Outcome;
use jmespath::ast::{Ast, Comparator};
use jmespath::functions::{ArgumentType, CustomFunction, Signature};
use jmespath::{Expression, Rcvar, Runtime, Variable};
use serde_json::{Value, json};
use std::sync::LazyLock;

/// The parser recurses, and each comma can double a result, so an expression must stay small.
const MAX_BYTES: usize = 600;
const MAX_NESTING_SIGNS: usize = 40;
const MAX_COMMAS: usize = 8;

/// The functions that stand in for the operators. No expression can spell their names.
const ORDERINGS: [(&str, Comparator); 4] = [
    ("<", Comparator::LessThan),
    ("<=", Comparator::LessThanEqual),
    (">", Comparator::GreaterThan),
    (">=", Comparator::GreaterThanEqual),
];

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut runtime = Runtime::new();
    runtime.register_builtin_functions();
    for (name, comparator) in ORDERINGS {
        let function = CustomFunction::new(
            Signature::new(vec![ArgumentType::Any, ArgumentType::Any], None),
            Box::new(move |sides, _| Ok(Rcvar::new(compare(&sides[0], &comparator, &sides[1])))),
        );
        runtime.register_function(name, Box::new(function));
    }
    runtime
});

fn compare(left: &Variable, comparator: &Comparator, right: &Variable) -> Variable {
    let holds = match (left.as_string().zip(right.as_string()), comparator) {
        (Some((left, right)), Comparator::LessThan) => Some(left < right),
        (Some((left, right)), Comparator::LessThanEqual) => Some(left <= right),
        (Some((left, right)), Comparator::GreaterThan) => Some(left > right),
        (Some((left, right)), Comparator::GreaterThanEqual) => Some(left >= right),
        _ => left.compare(comparator, right),
    };
    holds.map_or(Variable::Null, Variable::Bool)
}

fn branches(ast: &mut Ast) -> Vec<&mut Ast> {
    match ast {
        Ast::Comparison { lhs, rhs, .. }
        | Ast::Projection { lhs, rhs, .. }
        | Ast::And { lhs, rhs, .. }
        | Ast::Or { lhs, rhs, .. }
        | Ast::Subexpr { lhs, rhs, .. }
        | Ast::Condition {
            predicate: lhs,
            then: rhs,
            ..
        } => vec![lhs, rhs],
        Ast::Flatten { node, .. }
        | Ast::Not { node, .. }
        | Ast::ObjectValues { node, .. }
        | Ast::Expref { ast: node, .. } => vec![node],
        Ast::Function { args: nodes, .. }
        | Ast::MultiList {
            elements: nodes, ..
        } => nodes.iter_mut().collect(),
        Ast::MultiHash { elements, .. } => {
            elements.iter_mut().map(|pair| &mut pair.value).collect()
        }
        _ => Vec::new(),
    }
}

/// Turns each ordering into a call of its function.
fn order_texts(ast: &mut Ast) {
    for branch in branches(ast) {
        order_texts(branch);
    }
    if let Ast::Comparison {
        offset,
        comparator,
        lhs,
        rhs,
    } = ast
        && let Some((name, _)) = ORDERINGS.iter().find(|(_, own)| own == comparator)
    {
        *ast = Ast::Function {
            offset: *offset,
            name: (*name).into(),
            args: vec![*lhs.clone(), *rhs.clone()],
        };
    }
}

pub fn search(file: &Value, expression: &str) -> Outcome {
    if expression.len() > MAX_BYTES
        || expression.matches(['(', '[', '{', '!', '&']).count() > MAX_NESTING_SIGNS
        || expression.matches(',').count() > MAX_COMMAS
    {
        return Err("The expression is too complex. Ask for less at once.".into());
    }
    let mut ast = jmespath::parse(expression).map_err(|error| error.to_string())?;
    order_texts(&mut ast);
    let found = Expression::new(expression, ast, &RUNTIME).search(file);
    Ok(json!(found.map_err(|error| error.to_string())?))
}
