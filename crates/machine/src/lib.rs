//! What the command line and Python share: this machine's network, cache and terminal, which the use
//! cases are given as their host. What it tells the user is in English.

pub mod connection;
pub mod host;
pub mod hub;
pub mod loading;
pub mod serving;
pub mod site;
pub mod terminal;
