//! The whole game with no window and no picture, for what a display cannot give: a gamepad, a dropped folder, and the layout.

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        gamepad::{GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent, RawGamepadEvent},
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowResized},
    winit::WinitPlugin,
};

use headlong::{
    balance::Folder,
    game::{
        self,
        launch::Launch,
        screens::{
            Screen,
            menu::{Menu, MenuAction},
            ui::choice::Choice,
        },
        session::Session,
        storage::{balance_store::BalanceStore, data_folder::Storage},
    },
};

pub struct Stage {
    pub app: App,
    pad: Entity,
    window: Entity,
}

impl Stage {
    pub fn open(data_folder: &Path, sets: &[&str]) -> Self {
        let mut app = App::new();
        let no_picture =
            RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() };
        app.add_plugins(
            DefaultPlugins
                .set(no_picture)
                .disable::<WinitPlugin>()
                .disable::<LogPlugin>()
                .disable::<GilrsPlugin>()
                .disable::<bevy::app::TerminalCtrlCHandlerPlugin>(),
        );
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        let launch = Launch { reduced_motion: true, ..default() };
        game::add_to(
            &mut app,
            launch,
            Storage::new(data_folder.into()),
            BalanceStore::open(
                Folder::At(crate::support::frozen()),
                sets.iter().map(|set| set.parse().unwrap()).collect(),
            ),
        );
        app.finish();
        app.cleanup();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut stage = Self { pad: world.spawn_empty().id(), window, app };
        stage.plug(GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None });
        stage
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.frames(3);
    }

    pub fn plug(&mut self, connection: GamepadConnection) {
        self.send(GamepadConnectionEvent::new(self.pad, connection));
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(width, height);
        self.send(WindowResized { window: self.window, width, height });
    }

    pub fn drop_on_window(&mut self, path: &Path) {
        self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf: path.into() });
    }

    pub fn hold(&mut self, button: GamepadButton, value: f32) {
        self.app
            .world_mut()
            .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(self.pad, button, value)));
        self.frames(2);
    }

    pub fn press(&mut self, button: GamepadButton) {
        [1.0, 0.0].into_iter().for_each(|value| self.hold(button, value));
    }

    /// `printed` is what the layout has on that key.
    pub fn key(&mut self, key_code: KeyCode, printed: &str, state: ButtonState) {
        let logical_key = if printed.is_empty() {
            Key::Unidentified(NativeKey::Unidentified)
        } else {
            Key::Character(printed.into())
        };
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: self.window });
    }

    pub fn set_focus(&mut self, is_focused: bool) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().focused = is_focused;
    }

    /// Presses or releases a key with the meaning that the layout gives it.
    pub fn layout_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window: self.window });
    }

    pub fn session(&self) -> &Session {
        self.app.world().resource()
    }

    pub fn screen(&self) -> Screen {
        self.app.world().resource::<State<Screen>>().get().clone()
    }

    pub fn until(&mut self, screen: Screen) {
        assert!(
            (0..300).any(|_| {
                self.frames(1);
                self.screen() == screen
            }),
            "{:?} never gave way to {screen:?}",
            self.screen()
        );
        self.frames(2);
    }

    pub fn text(&mut self) -> String {
        let world = self.app.world_mut();
        world.query::<&Text>().iter(world).map(|text| format!("{}\n", text.0)).collect()
    }

    pub fn choices(&mut self) -> Vec<(Choice, Rect)> {
        let world = self.app.world_mut();
        let mut all: Vec<_> = (world.query::<(&Choice, &UiGlobalTransform, &ComputedNode)>().iter(world))
            .map(|(choice, at, node)| (choice.clone(), Rect::from_center_size(at.translation, node.size)))
            .collect();
        all.sort_by_key(|(choice, _)| choice.position);
        all
    }

    /// Walks there with the directional pad, and presses A.
    #[track_caller]
    pub fn choose(&mut self, is_wanted: impl Fn(&MenuAction) -> bool) {
        let wanted = self.choices().into_iter().find(|(choice, _)| is_wanted(&choice.action));
        let wanted = wanted.unwrap_or_else(|| panic!("{:?} has no such choice", self.screen())).0.position;
        let mut tried = std::collections::HashMap::new();
        for _ in 0..200 {
            let (at, choices) = (self.app.world().resource::<Menu>().focus_state.position, self.choices());
            if at == wanted {
                return self.press(GamepadButton::South);
            }
            let way = choices[wanted].1.center() - choices[at].1.center();
            let upright = if way.y < 0.0 { GamepadButton::DPadUp } else { GamepadButton::DPadDown };
            let across = if way.x < 0.0 { GamepadButton::DPadLeft } else { GamepadButton::DPadRight };
            let visits = tried.entry(at).and_modify(|visits| *visits += 1).or_insert(0);
            let goes_upright =
                choices[at].0.steps.is_some() || (way.y.abs() > choices[at].1.height() / 2.0) == (*visits % 2 == 0);
            self.press(if goes_upright { upright } else { across });
        }
        panic!("the pad cannot reach choice {wanted} of {:?}", self.screen());
    }

    /// The text and the choices that stick out of the window, or out of the choice that holds them.
    pub fn clipped(&mut self) -> Vec<String> {
        let world = self.app.world_mut();
        let window = Rect::from_corners(Vec2::ZERO, world.get::<Window>(self.window).unwrap().size());
        let rect = |entity: EntityRef| {
            Some(Rect::from_center_size(
                entity.get::<UiGlobalTransform>()?.translation,
                entity.get::<ComputedNode>()?.size,
            ))
        };
        let texts: Vec<_> = world
            .query::<(Entity, &Text, &InheritedVisibility)>()
            .iter(world)
            .filter(|(_, text, shown)| shown.get() && !text.trim().is_empty())
            .map(|(entity, text, _)| (entity, text.0.clone()))
            .collect();
        let sticks_out = |entity: Entity| {
            let own = rect(world.entity(entity)).unwrap();
            let ancestors =
                std::iter::successors(Some(entity), |&entity| world.get::<ChildOf>(entity).map(ChildOf::parent));
            let frames = ancestors
                .map(|entity| world.entity(entity))
                .filter(|entity| entity.get::<Node>().is_some_and(|node| node.border != UiRect::DEFAULT));
            !own.is_empty()
                && frames
                    .filter_map(rect)
                    .chain([window])
                    .any(|frame| frame.inflate(1.0).union(own) != frame.inflate(1.0))
        };
        texts.into_iter().filter(|(entity, _)| sticks_out(*entity)).map(|(_, text)| text).collect()
    }
}
