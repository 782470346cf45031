//! Mends what Bevy's text field leaves out: letters typed with a modifier down, and the clipboard in a browser.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::FocusedInput,
    prelude::*,
    text::{EditableText, TextEdit},
};

/// Adds to every text field.
pub fn plugin(app: &mut App) {
    app.add_observer(type_with_modifiers);
    #[cfg(browser)]
    app.add_systems(Update, paste_from_page);
}

/// Types a space while Shift is still down, as it often is after "I", and letters such as "@" that need Option or AltGr.
fn type_with_modifiers(
    press: On<FocusedInput<KeyboardInput>>,
    keys: Res<ButtonInput<Key>>,
    mut fields: Query<&mut EditableText>,
) {
    let Ok(mut field) = fields.get_mut(press.focused_entity) else { return };
    let KeyboardInput { logical_key, text, state, .. } = &press.input;
    let [shift, alt, control, command] = [Key::Shift, Key::Alt, Key::Control, Key::Super].map(|key| keys.pressed(key));
    // Windows reports AltGr as Ctrl with Alt, or as Ctrl with a key of its own.
    let is_third_level = !command && (alt || (control && keys.pressed(Key::AltGraph)));
    let edit = match (logical_key, text) {
        _ if !state.is_pressed() => return,
        (Key::Space, _) if shift || is_third_level => TextEdit::Insert(" ".into()),
        (Key::Character(_), Some(text)) if is_third_level => TextEdit::Insert(text.clone()),
        // Bevy's browser build cannot know that it is on a Mac, and answers only to Ctrl.
        (Key::Character(letter), _) if command && cfg!(browser) => match letter.as_str() {
            "a" => TextEdit::SelectAll,
            "c" => TextEdit::Copy,
            "x" => TextEdit::Cut,
            _ => return,
        },
        _ => return,
    };
    field.queue_edit(edit);
}

/// Pastes from the page's event in place of reading the clipboard, which needs a permission that an embedded page lacks.
#[cfg(browser)]
fn paste_from_page(mut fields: Query<&mut EditableText>) {
    let pasted = crate::game::page::take_pasted();
    for mut field in &mut fields {
        field.bypass_change_detection().pending_edits.retain(|edit| !matches!(edit, TextEdit::Paste));
        if let Some(text) = &pasted {
            let room = field.max_characters.unwrap_or(usize::MAX);
            field.queue_edit(TextEdit::Insert(crate::balance::one_line(text.trim()).chars().take(room).collect()));
        }
    }
}
