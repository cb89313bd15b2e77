(* How [boost_m2], [boost_real] and their ensembles join the translated functions. Like Wiring.v,
   this file is written by hand under the Python that it describes, so it is trusted.

   A predictor is known by its answers: a table by class and row, of grades for M2 and of
   probabilities for Real AdaBoost. *)
Require Export PyGraded Wiring.

Notation grades := (nat -> nat -> R).

(* Python extensions.graded.m2_step
def m2_step(w, y, h, eta, k):
    return graded_step(w, pseudo_losses(y, h), eta)
*)
Definition m2_step m K w (y : labels) (h : grades) eta (k : R) :=
  graded_step (K * m) w (pseudo_losses m K y h) eta.

(* Python extensions.ensembles.M2Ensemble
class M2Ensemble(_GradedEnsemble):
    pass
*)
(* Python extensions.m2.boost_m2
def boost_m2(X, y, *, rounds=50, eta=1.0, learner=None, sample_weight=None, on_round=None):
    settings = checked_settings(rounds, eta, on_round)
    sample = inputs.sample_of_classes(y, sample_weight)
    rows = len(sample.y)
    def by_row(pairs: Floats) -> Floats:
        return pairs.reshape(-1, rows).T
    def show_by_row(round: Round) -> None:
        weights = by_row(round.weights)
        next_weights = by_row(round.next_weights)
        shown = replace(round, y_hat=round.y_hat.T, weights=weights, next_weights=next_weights)
        settings.on_round(shown)
    search: Search
    if learner is None:
        search = PseudoLossSearch(X, sample)
    else:
        convert = partial(inputs.plausibilities, sample.classes, rows)
        search = CheckedLearner(with_every_class(learner, sample), X, rows, convert, by_row)
    initial = pair_weights(sample.sample_weight, sample.y, all_codes(sample.classes))
    on_pairs = replace(settings, on_round=show_by_row)
    kept = run(search, m2_step, pseudo_losses, initial, sample.y, M2, on_pairs)
    ensemble = assemble(M2Ensemble, kept, "m2", X, sample, search)
    warn(harmful_stop(ensemble, rounds))
    return ensemble
*)
Definition boost_m2 m K y sample_weight rounds eta (learn : nat -> weights -> grades) guard :=
  let initial := pair_weights m K sample_weight y (fun c => c) in
  let safe_step := guarded guard (m2_step m K) in
  let run limit :=
    adaboost limit 0 (with_answers learn) (normalize (K * m) initial) y eta 2 safe_step in
  collect run rounds (Variant.make 2 true).

(* Python extensions.ensembles.M2Ensemble._ballots
def _ballots(self, X):
    for alpha, h in zip(self.alphas, self._grades(X, inputs.plausibilities), strict=True):
        if alpha == math.inf:
            yield (h == h.max(axis=0))
        elif alpha == -math.inf:
            yield (~ballot(h.argmin(axis=0), all_codes(self.classes)))
        else:
            yield h
*)
Definition m2_ballot K (j : Round.t grades grades) c i :=
  let h c := Round.predictor j c i in
  match Round.alpha j with
  | Infinity => if equal (h c) (maximum K h) then 1 else 0
  | MinusInfinity => if first_true K (fun c => equal (h c) (minimum K h)) =? c then 0 else 1
  | _ => h c
  end.

(* Python extensions.real.RealStep.__init__
def __init__(self, sample, smoothing):
    self.normalizers: list[float] = []
    self._lost_rows = LostRows(sample.sample_weight)
    self._negligible = UNIT_ROUNDOFF * smoothing
*)
(* Python extensions.real.RealStep.__call__
def __call__(self, w, y, f, eta, k):
    signs = np.asarray(y, np.float64)
    votes = np.asarray(f, np.float64)
    try:
        updated = real_update(w, signs, votes, eta)
    except OverflowError:
        raise PrecisionError from None
    if updated.max() < SMALLEST_NORMAL:
        raise PrecisionError
    next_w = normalize(updated)
    if self._lost_rows.add(w, np.minimum(updated, next_w) < SMALLEST_NORMAL):
        self._lost_rows.follow(w, -eta * signs * votes, next_w)
        if self._lost_rows.at_most(next_w).sum() >= self._negligible:
            raise PrecisionError
    self.normalizers.append(float(updated.sum()))
    return (weighted_error(w, signs > 0, votes > 0), float(eta), next_w)
*)
Definition real_step m w (signs votes : nat -> R) eta (k : R) :=
  let updated := real_update m w signs votes eta in
  let positive (x : nat -> R) i := if less 0 (x i) then 1%nat else 0%nat in
  (weighted_error m w (positive signs) (positive votes), Finite eta, normalize m updated).

Definition normalizer m signs eta (j : Round.t grades weights) :=
  sum m (real_update m (Round.weights j) signs (Round.y_hat j) eta).

(* Python extensions.real.until_real_stop
def until_real_stop(signs, present, rounds, keep):
    for round in rounds:
        margins = (signs * np.asarray(round.y_hat, np.float64))[present]
        if np.all(np.abs(margins) <= TOLERANCE):
            return "chance"
        keep(round)
        if np.all(margins > TOLERANCE):
            return "perfect"
    return "rounds"
*)
Fixpoint real_collect m (w signs : weights) (run : iterator (Round.t grades weights)) :=
  match run with
  | Yields j later =>
    let on_all_present test :=
      negb (any m (fun i => less 0 (w i) && negb (test (signs i * Round.y_hat j i)))) in
    if on_all_present (fun margin => at_most (Rabs margin) TOLERANCE) then [] else
    if on_all_present (less TOLERANCE) then [j] else j :: real_collect m w signs later
  | _ => []
  end.

(* Python extensions.real.boost_real
def boost_real(
    X, y, *, rounds=50, eta=1.0, smoothing=1e-06, learner=None, sample_weight=None, on_round=None
):
    settings = checked_settings(rounds, eta, on_round)
    smoothing = _checked_smoothing(smoothing)
    sample = inputs.sample_of_classes(y, sample_weight)
    if len(sample.classes) > 2:
        raise ValueError(
            f"Only binary classification is supported. y has {len(sample.classes)} classes, and "
            "Real AdaBoost takes two: use SAMME or M2"
        )
    rows = len(sample.y)
    search: Search
    if learner is None:
        search = LeastZSearch(X, sample, smoothing)
    else:
        convert = partial(inputs.probabilities, sample.classes, rows)
        search = CheckedLearner(with_every_class(learner, sample), X, rows, convert)
    to_add = 0.0 if learner is None else smoothing
    def weak_learn(w: Floats) -> tuple[Predictor, Floats]:
        predictor, p = search(w)
        return (predictor, real_vote(np.asarray(p, np.float64), to_add))
    signs = np.where(sample.y, 1.0, -1.0)
    step = RealStep(sample, smoothing)
    loop = adaboost(weak_learn, sample.w, signs, settings.eta, 2, step)
    kept = collect(loop, partial(until_real_stop, signs, sample.present), settings)
    normalizers = np.array(step.normalizers[: len(kept.predictors)])
    kind = partial(RealEnsemble, normalizers=normalizers, _smoothing=to_add)
    ensemble = assemble(kind, kept, "real", X, sample, search)
    warn(harmful_stop(ensemble, rounds))
    return ensemble
*)
Definition signs (y : labels) i := if y i =? 0 then -1 else 1.

(* [s] is `to_add`. The ensemble holds the same one. *)
Definition boost_real m y w rounds eta s (learn : nat -> weights -> grades) guard :=
  let weak_learn t w := (learn t w, real_vote m 2 (learn t w) s) in
  let step := guarded guard (real_step m) in
  real_collect m w (signs y) (adaboost rounds 0 weak_learn w (signs y) eta 2 step).

(* Python extensions.ensembles.RealEnsemble
@dataclass(frozen=True, eq=False, kw_only=True)
class RealEnsemble(_GradedEnsemble):
    normalizers: Floats
    _smoothing: float = field(repr=False)
*)
(* Python extensions.ensembles.RealEnsemble._ballots
def _ballots(self, X):
    for p in self._grades(X, inputs.probabilities):
        f = real_vote(p, self._smoothing)
        yield np.array([-f, f])
*)
Definition real_ballot m s (j : Round.t grades weights) c i :=
  let f := real_vote m 2 (Round.predictor j) s i in
  if c =? 0 then - f else f.

(* [predict], as Wiring.v quotes it, for the ballots of either ensemble. *)
(* Python extensions.stumps.GradedStump
@dataclass(frozen=True)
class GradedStump:
    feature: int
    threshold: float
    left: tuple[float, ...]
    right: tuple[float, ...]
    missing: tuple[float, ...]
*)
(* Python extensions.stumps.grades
def grades(stump, X):
    by_branch = np.array([stump.left, stump.right, stump.missing])
    _, right, missing = branches(column(X, stump.feature), stump.threshold)
    answers: Floats = by_branch.T.take(right + 2 * missing, axis=1, mode="clip")
    return answers
*)
(* Python extensions.ensembles._GradedEnsemble._grades
def _grades(self, X, convert):
    table = self._table(X)
    for predictor in self.predictors:
        if table is not None and isinstance(predictor, GradedStump):
            yield grades(predictor, table)
        else:
            yield convert(self.classes, row_count(X), predictor(X))
*)
Definition graded_predict {P A} m K (heaviest_class : nat) ballot (kept : list (Round.t P A)) :=
  match kept with
  | [] => fun _ => heaviest_class
  | _ =>
    let ballots j := nth j (map ballot kept) (fun _ _ => 0) in
    graded_elect m K (length kept) (alphas kept) ballots
  end.
