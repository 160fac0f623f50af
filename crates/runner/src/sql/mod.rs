//! SQL for an agent. The database is in memory, and a query can only read it.

mod functions;

use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use vitalscope_text::figures;

const TIME_LIMIT: Duration = Duration::from_millis(if cfg!(test) { 300 } else { 5000 });
const MAX_ROWS: usize = 200;
const MAX_CELL_CHARACTERS: usize = 300;
const MAX_VALUE_BYTES: i32 = 1 << 20;

/// It is filled when the first query comes.
#[derive(Default)]
pub struct Database(Mutex<Option<Connection>>);

fn only_reads(context: AuthContext) -> Authorization {
    match context.action {
        AuthAction::Function {
            function_name: "load_extension",
        } => Authorization::Deny,
        AuthAction::Select
        | AuthAction::Read { .. }
        | AuthAction::Function { .. }
        | AuthAction::Recursive
        | AuthAction::Pragma {
            pragma_name: "table_info",
            ..
        } => Authorization::Allow,
        _ => Authorization::Deny,
    }
}

fn open(fill: impl FnOnce(&Connection) -> rusqlite::Result<()>) -> rusqlite::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    let transaction = connection.transaction()?;
    fill(&transaction)?;
    transaction.commit()?;
    functions::register(&connection)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
    connection.authorizer(Some(only_reads))?;
    Ok(connection)
}

fn shown(cell: ValueRef) -> String {
    match cell {
        ValueRef::Null => "NULL".into(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => number.to_string(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
            figures::shortened(&String::from_utf8_lossy(bytes), MAX_CELL_CHARACTERS)
        }
    }
}

fn table(connection: &mut Connection, sql: &str) -> rusqlite::Result<String> {
    let deadline = Instant::now() + TIME_LIMIT;
    connection.progress_handler(100, Some(move || Instant::now() > deadline))?;
    let mut statement = connection.prepare(sql)?;
    let columns = statement.column_count();
    let mut lines = vec![Vec::from_iter(statement.column_names()).join(" | ")];
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        if lines.len() > MAX_ROWS {
            lines.push(format!("(Only the first {MAX_ROWS} rows are shown.)"));
            break;
        }
        let cells = (0..columns).map(|column| row.get_ref(column).map(shown));
        lines.push(cells.collect::<Result<Vec<_>, _>>()?.join(" | "));
    }
    if lines.len() == 1 {
        lines.push("(No rows.)".into());
    }
    Ok(lines.join("\n"))
}

fn explained(error: rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::OperationInterrupted) => "The query took too long.".into(),
        Some(ErrorCode::AuthorizationForStatementDenied) => "A query may only read.".into(),
        _ => format!("{error}. The dialect is SQLite's."),
    }
}

impl Database {
    /// The rows as text, or what was wrong with the query. `fill` makes the tables, once.
    pub fn query(
        &self,
        fill: impl FnOnce(&Connection) -> rusqlite::Result<()>,
        sql: &str,
    ) -> Result<String, String> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let connection = match &mut *kept {
            Some(connection) => connection,
            empty => empty.insert(open(fill).map_err(explained)?),
        };
        table(connection, sql).map_err(explained)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_query_is_ended() {
        let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n";
        assert_eq!(
            Database::default().query(|_| Ok(()), endless),
            Err("The query took too long.".into())
        );
    }
}
