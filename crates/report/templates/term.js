// The term's page: the grid, and a filter for those at risk.

const risky = byId("risky");

onButton(risky, () => {
  press(risky, !isPressed(risky));
  filter();
});
startGrid({
  sieve: () => ({ keeps: (row) => !isPressed(risky) || "risk" in row.dataset, labels: [isPressed(risky) && "at risk"] }),
  view: () => ({ risk: isPressed(risky) ? "only" : "" }),
  recall: (view) => press(risky, view.get("risk") === "only"),
});
