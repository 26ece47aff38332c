//! Which node is whose child, and which are at the top of each scene.

use super::document::{Document, find};
use crate::load::{Limits, LoadError};

/// A forest: no cycle, one parent at most, and no deeper than the limit.
pub(super) struct Hierarchy {
    pub parents: Vec<Option<usize>>,
    pub children: Vec<Vec<usize>>,
}

impl Hierarchy {
    pub fn read(document: &Document, limits: &Limits, warnings: &mut Vec<String>) -> Result<Self, LoadError> {
        let count = document.nodes.len();
        limits.check_nodes(count)?;
        let listed = |node: usize| document.nodes[node].children.iter().copied();
        let mut hierarchy = Self { parents: vec![None; count], children: vec![Vec::new(); count] };
        let mut unvisited_parents = vec![0_usize; count];
        for (parent, child) in (0..count).flat_map(|parent| listed(parent).map(move |child| (parent, child))) {
            find(&document.nodes, child, "node")?;
            unvisited_parents[child] += 1;
            match hierarchy.parents[child] {
                Some(first) if first != parent => {
                    warnings.push(format!("node {child} has two parents; it stays under node {first}"))
                }
                Some(_) => {}
                None => {
                    hierarchy.parents[child] = Some(parent);
                    hierarchy.children[parent].push(child);
                }
            }
        }

        // Peeling off nodes whose parents are all gone leaves only cycles, and what hangs from them.
        let mut depths = vec![1; count];
        let mut free: Vec<_> = (0..count).filter(|&node| unvisited_parents[node] == 0).collect();
        while let Some(node) = free.pop() {
            limits.check_depth(depths[node], format_args!("node {node}"))?;
            for child in listed(node) {
                depths[child] = depths[child].max(depths[node] + 1);
                unvisited_parents[child] -= 1;
                free.extend((unvisited_parents[child] == 0).then_some(child));
            }
        }
        let Some(stuck) = unvisited_parents.iter().position(|&parents| parents > 0) else { return Ok(hierarchy) };
        let mut above = vec![0; count];
        (0..count)
            .filter(|&node| unvisited_parents[node] > 0)
            .for_each(|node| listed(node).for_each(|child| above[child] = node));
        let in_cycle = (0..count).fold(stuck, |node, _| above[node]);
        Err(LoadError::invalid(format_args!("node {in_cycle}"), "is its own ancestor: the nodes form a cycle"))
    }

    /// What a scene lists, with true roots first: some exporters list children too, which must stay with their parents.
    pub fn roots(&self, listed: &[usize]) -> Result<Vec<usize>, LoadError> {
        listed.iter().try_for_each(|&node| find(&self.parents, node, "node").map(drop))?;
        let mut roots = listed.to_vec();
        roots.sort_by_cached_key(|&node| std::iter::successors(self.parents[node], |&node| self.parents[node]).count());
        Ok(roots)
    }
}
