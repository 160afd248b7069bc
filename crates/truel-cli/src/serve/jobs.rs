//! The requests that are running: a fixed number of slots, each with the name its caller gave.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use truel::Budget;

type Slot = Option<(Option<String>, Budget)>;

#[derive(Clone)]
pub struct Jobs(Arc<Mutex<Vec<Slot>>>);

/// Holds a slot until the work has really ended.
pub struct Job(Jobs, usize);

pub struct CancelOnDrop(pub Budget);

impl Jobs {
    pub fn new(slots: usize) -> Self {
        Self(Arc::new(Mutex::new(vec![None; slots])))
    }

    fn slots(&self) -> MutexGuard<'_, Vec<Slot>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start(&self, name: Option<&str>, budget: &Budget) -> Option<Job> {
        let mut slots = self.slots();
        let free = slots.iter().position(Option::is_none)?;
        slots[free] = Some((name.map(String::from), budget.clone()));
        Some(Job(self.clone(), free))
    }

    pub fn find(&self, name: &str) -> Option<Budget> {
        self.slots().iter().flatten().find(|(own, _)| own.as_deref() == Some(name)).map(|(_, budget)| budget.clone())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.slots()[self.1] = None;
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
