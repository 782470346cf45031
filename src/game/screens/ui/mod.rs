//! The pieces that screens are drawn with.
//!
//! A `Page` nests `widgets` into Bevy UI nodes, and notes each `Choice` for the focus. `cards`, `build` and `figures`
//! are larger pieces that several screens share. `fit` scales the result to the window.

pub mod build;
pub mod cards;
pub mod choice;
pub mod figures;
pub mod fit;
pub mod page;
pub mod typing;
pub mod widgets;
