(* What surrounds the translated stump search. Like Wiring.v, this file is written by hand and is
   trusted. [X feature i] is the value of a feature on row i, and NaN if it is missing. *)
Require Export PyEquations PyStump.

Definition label_of stump branch :=
  nth branch [Stump.left stump; Stump.right stump; Stump.missing stump] O.

(* Python stump.Stump.__call__
def __call__(self, X):
    labels = label_array([self.left, self.right, self.missing])
    return decode(labels, answers(self, column(as_table(X), self.feature), labels))
*)
(* Python _input.labels.codes_of
def codes_of(labels, few):
    listed = labels.tolist()
    return Codes(all_codes(labels).take([listed.index(label) for label in few]))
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

(* Python _float64.midpoint
def midpoint(low, high):
    middle = (low + high) / 2 if math.isfinite(low + high) else low / 2 + high / 2
    return middle if middle < high else low
*)
Definition midpoint low high :=
  let middle := (low + high) / 2 in if less middle high then middle else low.

(* np.unique, and itertools.pairwise. *)
Fixpoint insert x (rising : list R) :=
  match rising with
  | [] => [x]
  | a :: rest => if less x a then x :: rising else if less a x then a :: insert x rest else rising
  end.
Definition unique := fold_right insert [].
Definition pairwise (values : list R) := combine values (tl values).

(* The table has been checked, so a value that is not NaN is finite. *)
(* Python stump.every_cut
def every_cut(X, has_weight):
    cuts = []
    for feature in range(X.shape[1]):
        x = column(X, feature)[has_weight]
        values = np.unique(x[~np.isnan(x)]).tolist()
        cuts += [(feature, midpoint(low, high)) for low, high in pairwise(values)]
        cuts += [(feature, math.inf)]
    return cuts
*)
Definition every_cut m features (X : nat -> nat -> extended) present :=
  flat_map (fun feature =>
    let known i := match X feature i with Finite value => [value] | _ => [] end in
    let values := unique (flat_map known (filter present (seq 0 m))) in
    map (fun '(low, high) => (feature, Finite (midpoint low high))) (pairwise values) ++
    [(feature, Infinity)]) (seq 0 features).

(* Python stump.heaviest
def heaviest(y, w, tolerance):
    labels, codes = np.unique(y, return_inverse=True)
    weights = np.array([np.sum(w[codes == code]) for code in range(len(labels))])
    first: Label = labels.item(np.argmax(weights >= np.max(weights) * (1 - tolerance)))
    return first
*)
Definition heaviest_label m K (y : labels) (w : weights) tolerance :=
  let weights c := sum m (fun i => if y i =? c then w i else 0) in
  first_true K (fun c => at_most (maximum K weights * (1 - tolerance)) (weights c)).

(* Python stump.stump_at
def stump_at(cut, X, y, w, tolerance):
    overall = heaviest(y, w, tolerance)
    if cut is None:
        return Stump(0, math.inf, overall, overall, overall)
    feature, threshold = cut
    by_branch = w * branches(column(X, feature), threshold)
    labels = [heaviest(y, part, tolerance) if np.any(part) else overall for part in by_branch]
    return Stump(feature, threshold, *labels)
*)
Definition stump_at m K (X : nat -> nat -> extended) y (w : weights) cut tolerance :=
  let overall := heaviest_label m K y w tolerance in
  match cut with
  | None => Stump.make 0 Infinity overall overall overall
  | Some (feature, threshold) =>
    let label b :=
      let part i := if branches m (X feature) threshold b i then w i else 0 in
      if any m (fun i => negb (equal (part i) 0)) then heaviest_label m K y part tolerance
      else overall in
    Stump.make feature threshold (label 0%nat) (label 1%nat) (label 2%nat)
  end.

(* Python stump.least_error_stump
@checks.raises_on_overflow
def least_error_stump(X, y, w):
    X, y, w = checks.weighted_table(X, y, w)
    cuts = [None, *every_cut(X, w > 0)]
    stumps = [stump_at(cut, X, y, w, tolerance=0) for cut in cuts]
    errors = np.array([weighted_error(w, y, stump(X)) for stump in stumps])
    best = np.argmax(errors <= np.min(errors) * (1 + TOLERANCE))
    return stump_at(cuts[best], X, y, w, TOLERANCE)
*)
Definition error_at m K X y w cut := weighted_error m w y (answer m X (stump_at m K X y w cut 0)).

Definition least_error_cut m K features X y w :=
  let cuts := None :: map Some (every_cut m features X (fun i => less 0 (w i))) in
  let errors t := error_at m K X y w (nth t cuts None) in
  let ties t := at_most (errors t) (minimum (length cuts) errors * (1 + TOLERANCE)) in
  nth (first_true (length cuts) ties) cuts None.

Definition least_error_stump m K features X y w :=
  stump_at m K X y w (least_error_cut m K features X y w) TOLERANCE.

(* A list of cuts that leaves no way to split the present rows out. *)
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

(* Python _search.accelerator.CutSearch.__init__
def __init__(self, X, sample, criterion, layers=1):
    self.X = as_table(X)
    same_length("X", self.X.shape[0], "y", len(sample.y))
    self.values = lru_cache(maxsize=2)(partial(column, self.X))
    self._sample = sample
    self._criterion = criterion
    np.empty(min(8 * BATCH + 4 * layers * len(sample.y), 4000000))
    self._blocks = blocks(self.X, sample, layers)
    subtracts = layers > 1 or isinstance(self.X, SparseTable)
    self._margin = _rounding(_SUBTRACTED if subtracts else _ADDED, len(sample.labels))
*)
(* Python _search.StumpSearch.__init__
def __init__(self, X, sample):
    self._search = CutSearch(X, sample, LEAST_ERROR)
    self._labels = sample.labels
    self.X = self._search.X
*)
(* Python _search.StumpSearch.__call__
def __call__(self, w):
    values = self._search.values
    classes, cuts = self._search.shortlist(w[None])
    stump = best_stump(values, classes, cuts, self._labels)
    return (stump, answers(stump, values(stump.feature), self._labels))
*)
Definition search m K X y w n cuts := best_stump m K n X (by_class m y w) cuts (fun c => c).
