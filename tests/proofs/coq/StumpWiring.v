(* What surrounds the translated stump search. Like Wiring.v, this file is written by hand and is
   trusted. [X feature i] is the value of a feature on row i, and NaN if it is missing. *)
Require Export PyStump.

Definition label_of stump branch :=
  nth branch [Stump.left stump; Stump.right stump; Stump.missing stump] O.

(* Python stump.Stump.__call__
def __call__(self, X):
    labels = label_array([self.left, self.right, self.missing])
    return decode(labels, answers(self, column(as_table(X), self.feature), labels))
*)
(* Python stump.answers
def answers(stump, x, labels):
    left, right, missing = codes_of(labels, [stump.left, stump.right, stump.missing])
    goes_left, goes_right, is_missing = branches(x, stump.threshold)
    return Codes(left * goes_left + right * goes_right + missing * is_missing)
*)
Definition answer m (X : nat -> nat -> extended) stump : labels := fun i =>
  let x := X (Stump.feature stump) in
  let goes b := if branches m x (Stump.threshold stump) b i then 1%nat else 0%nat in
  (Stump.left stump * goes 0 + Stump.right stump * goes 1 + Stump.missing stump * goes 2)%nat.

(* Python stump.every_cut
def every_cut(X, present):
    cuts = []
    for feature in range(X.shape[1]):
        x = column(X, feature)[present]
        values = np.unique(x[~np.isnan(x)]).tolist()
        cuts += [(feature, midpoint(low, high)) for low, high in pairwise(values)]
        cuts += [(feature, math.inf)]
    return cuts
*)
(* Python _float64.midpoint
def midpoint(low, high):
    middle = (low + high) / 2 if math.isfinite(low + high) else low / 2 + high / 2
    return middle if middle < high else low
*)
Definition has_every_cut m features X (present : nat -> bool) n (cuts : nat -> nat * extended) :=
  let listed cut := exists t, (t < n)%nat /\ cuts t = cut in
  every_row features (fun feature =>
    let occurs value := exists i, (i < m)%nat /\ present i = true /\ X feature i = Finite value in
    listed (feature, Infinity) /\
    forall low high,
      occurs low -> occurs high -> low < high ->
      (forall value, occurs value -> value <= low \/ high <= value) ->
      exists threshold, low <= threshold < high /\ listed (feature, Finite threshold)).

(* The search is given each class's rows, and their weights. *)
Definition by_class m (y : labels) (w : weights) c :=
  let rows := filter (fun i => y i =? c) (seq 0 m) in
  (length rows, fun member => nth member rows O, fun member => w (nth member rows O)).

Definition search m K X y w n cuts := best_stump m K n X (by_class m y w) cuts (fun c => c).
