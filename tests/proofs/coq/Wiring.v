(* How [boost] and [Ensemble] join the translated functions. This file is written by hand, so it is
   trusted. Each definition stands under the Python that it describes, and no proof that uses it is
   accepted if the shipped text differs.

   The K classes are numbered from 0, in sorted order. A predictor is known by its answers: rows 0
   to m - 1 are the training rows, and the later ones are any others. A learner and the precision
   guard also get the number of the round, from 0, so they may remember the earlier rounds. *)
Require Export PyLoop PyVote PyScores.

Definition round := Round.t labels labels.
Definition learner := nat -> weights -> labels.
Inductive variant_name := Samme | M1.

(* Python fit.variant_named
def variant_named(name, n_classes):
    checks.choice("variant", name, VARIANTS)
    return VARIANTS[name](n_classes)
*)
Definition variant_named name K := match name with Samme => samme K | M1 => m1 K end.

(* Python _run.Settings
@dataclass(frozen=True)
class Settings:
    rounds: int
    eta: float
    on_round: Observer
*)
(* Python _run.checked_settings
def checked_settings(rounds, eta, on_round, y_hat=np.copy):
    if not (on_round is None or callable(on_round)):
        raise ValueError(f"on_round must be a function that takes a Round, got {on_round!r}")
    def show(round: Round) -> None:
        if on_round is not None:
            before, after = (round.weights.copy(), round.next_weights.copy())
            on_round(replace(round, y_hat=y_hat(round.y_hat), weights=before, next_weights=after))
    limit = min(checks.count("rounds", rounds, least=1), sys.maxsize)
    return Settings(limit, float(checks.learning_rate(eta)), show)
*)
(* Python _run.Kept
@dataclass(frozen=True, eq=False, kw_only=True)
class Kept(Generic[P]):
    predictors: tuple[P, ...]
    errors: Floats
    alphas: Floats
    stop: Stop
*)
(* Python _run.collect
def collect(loop, until, settings):
    predictors = []
    errors = []
    alphas = []
    def keep(round: Round[P]) -> None:
        predictors.append(round.predictor)
        errors.append(round.r)
        alphas.append(round.alpha)
        settings.on_round(round)
    try:
        stop = until(islice(loop, settings.rounds), keep=keep)
    except PrecisionError:
        stop = "precision"
    except HaltError:
        stop = "rounds"
    return Kept(
        predictors=tuple(predictors), errors=np.array(errors), alphas=np.array(alphas), stop=stop
    )
*)
(* [until] is [until_stop] here. An observer's HaltError gives the run with fewer [rounds]. *)
Definition collect {P A} (run : nat -> iterator (Round.t P A)) rounds variant :=
  let '(kept, stop) := until_stop (run rounds) variant in
  (kept, match stop with Some stop => stop | None => Stop.precision end).

(* The stump search or a caller's learner gives a predictor and its answers. *)
Definition with_answers {A} (learn : nat -> weights -> A) t w := (learn t w, learn t w).

(* The guard gives the numbers of [step], or raises. Here it may raise in any rounds at all. *)
Definition guarded {Y A B} (raises : nat -> bool) (step : weights -> Y -> A -> R -> R -> B) :=
  fun t w y y_hat eta k => if raises t then None else Some (step w y y_hat eta k).

(* Python _run.run
def run(weak_learn, step, loss, initial, y, variant, settings):
    safe_step = guarded(step, loss, initial, variant.flips)
    loop = adaboost(weak_learn, distribution(initial), y, settings.eta, variant.k, safe_step)
    return collect(loop, partial(until_stop, variant=variant), settings)
*)
(* Python fit.boost
def boost(
    X, y, *, rounds=50, eta=1.0, variant="samme", learner=None, sample_weight=None, on_round=None
):
    sample = training_sample(y, sample_weight)
    settings = checked_settings(rounds, eta, on_round, partial(decode, sample.labels))
    ensemble = fit(X, sample, variant, learner, settings)
    warn(harmful_stop(ensemble, rounds, IF_TOO_WEAK))
    warn(stall(ensemble, X, sample))
    return ensemble
*)
(* Python fit.fit
def fit(X, sample, variant_name, learner, settings, on_answers=None):
    variant = variant_named(variant_name, len(sample.classes))
    search = StumpSearch(X, sample) if learner is None else LabelLearner(learner, X, sample)
    def weak_learn(w: Floats) -> tuple[Predictor, Array]:
        predictor, y_hat = search(w)
        if on_answers:
            on_answers(w, y_hat)
        return (predictor, y_hat)
    kept = run(weak_learn, step, np.not_equal, sample.sample_weight, sample.y, variant, settings)
    return assemble(Ensemble, kept, variant_name, X, sample, search)
*)
Definition boost m K (y : labels) w rounds eta variant (learn : learner) guard :=
  let rules := variant_named variant K in
  let safe_step := guarded guard (step m) in
  let k := INR (Variant.k rules) in
  let run limit := adaboost limit 0 (with_answers learn) w y eta k safe_step in
  collect run rounds rules.

(* The ensemble holds the kept rounds as arrays, in their order. *)
(* Python ensemble.Ensemble
@dataclass(frozen=True, eq=False, kw_only=True)
class Ensemble(Kept[P]):
    classes: Labels
    variant: str
    _shares: Floats = field(repr=False)
    _columns: Columns = field(repr=False)
    _exact_stumps: bool = field(repr=False)
*)
(* Python fit.class_shares
def class_shares(sample):
    weights = sample.class_weights()
    return normalize(equalize_ties(weights, weights.max()))
*)
(* Python fit.assemble
def assemble(kind, kept, variant_name, X, sample, search):
    if isinstance(search, CheckedLearner):
        search.require_unchanged()
    return kind(
        **vars(kept),
        classes=sample.classes,
        variant=variant_name,
        _shares=class_shares(sample),
        _columns=Columns.of(X, search.X),
        _exact_stumps=not isinstance(search, CheckedLearner),
    )
*)
Definition alphas {P A} (kept : list (Round.t P A)) j := nth j (map Round.alpha kept) NaN.
Definition y_hats (kept : list round) j := nth j (map Round.predictor kept) (fun _ => O).

(* These see the ensemble before the caller does, and only read it. *)
(* Python _run.harmful_stop
def harmful_stop(kept, rounds, if_too_weak="use a stronger learner"):
    count = len(kept.predictors)
    message = f"stopped after {count} of {rounds} rounds ({kept.stop}): {REASONS[kept.stop]}"
    if kept.stop == "too_weak":
        return f"{message}; {if_too_weak}"
    if count > 1 and math.isinf(kept.alphas[-1]):
        advice = "so the earlier rounds no longer count; use a weaker learner"
        return f"{message} and decides alone, {advice}"
    return message if kept.stop == "precision" or count == 0 else ""
*)
(* Python fit.stall
def stall(ensemble, X, sample):
    kept = ensemble.predictors
    count = len(kept)
    if ensemble.variant != "samme" or len(sample.classes) <= 2 or count < STALL_ROUNDS:
        return ""
    each = (h if type(h) is Stump else answer_codes(sample, h(X)).tobytes() for h in kept)
    if not set(islice(each, count // 2)).issuperset(each):
        return ""
    error = weighted_error(sample.w, decode(sample.labels, sample.y), ensemble.predict(X))
    message = (
        f"SAMME has stalled: its last {count - count // 2} rounds brought no new predictor, and "
        f"the training error is {error:.0%}; try {M2_BY_NAME}"
    )
    return message if error > STALL_ERROR else ""
*)
(* Python _run.warn
def warn(message):
    if message:
        warnings.warn(message, StoppedEarlyWarning, stacklevel=3)
*)

(* The predictors are asked in their order. *)
(* Python ensemble.Ensemble._table
def _table(self, X):
    table = by_columns(as_table(X)) if self._exact_stumps else None
    self._columns.require(Columns.of(X, table))
    return table
*)
(* Python _input.labels.all_codes
def all_codes(classes):
    return Codes(np.arange(len(classes), dtype=np.min_scalar_type(len(classes))))
*)
(* Python learners.Candidate.__call__
def __call__(self, X):
    return self._predictor(X)
*)
(* Python ensemble.Ensemble._ballots
def _ballots(self, X):
    table = self._table(X)
    for predictor in self.predictors:
        if table is not None and isinstance(predictor, Stump):
            y_hat = answers(predictor, column(table, predictor.feature), self.classes)
        else:
            y_hat = encode(self.classes, predictor(X), OUTPUT)
            same_length(OUTPUT, len(y_hat), "X", row_count(X))
        yield ballot(y_hat, all_codes(self.classes))
*)
Definition ballots m K kept j := ballot m K (y_hats kept j) (fun c => c).

(* Python ensemble.Ensemble._row_count
def _row_count(self, X):
    self._table(X)
    return row_count(X)
*)
(* Python _input.labels.decode
def decode(classes, codes):
    return Labels(classes.take(codes.astype(np.intp, copy=False)))
*)
(* Python ensemble.Ensemble.predict
def predict(self, X):
    if not self.predictors:
        return decode(self.classes, np.full(self._row_count(X), np.argmax(self._shares)))
    return decode(self.classes, elect(self.alphas, self._ballots(X)))
*)
Definition predict m K (heaviest_class : nat) (kept : list round) : labels :=
  match kept with
  | [] => fun _ => heaviest_class
  | _ => elect m K (length kept) (alphas kept) (ballots m K kept)
  end.

(* Python ensemble.Ensemble._total
def _total(self):
    return float(np.sum(np.abs(self.alphas)))
*)
Definition total_alpha (kept : list round) :=
  Extended.sum (length kept) (fun j => Extended.abs (alphas kept j)).

(* Python ensemble.Ensemble._votes_by_round
def _votes_by_round(self, X):
    for alpha, h in zip(self.alphas, self._ballots(X), strict=True):
        yield (np.where(h, alpha, 0.0) if math.isinf(alpha) else alpha * h)
*)
Definition votes_by_round m K kept j c i :=
  let alpha := alphas kept j in
  let h := ballots m K kept j c i in
  if isinf alpha then if h then alpha else Finite 0
  else Extended.times alpha (Finite (if h then 1 else 0)).

(* Python ensemble.Ensemble.votes
def votes(self, X):
    if not self.predictors:
        return np.zeros((self._row_count(X), len(self.classes)))
    return _scores.equalize_ties(reduce(np.add, self._votes_by_round(X)), self._total()).T
*)
Definition votes m K (kept : list round) :=
  match kept with
  | [] => fun _ _ => Finite 0
  | _ =>
    let sums c i := Extended.sum (length kept) (fun j => votes_by_round m K kept j c i) in
    equalize_ties m K sums (total_alpha kept)
  end.

(* Python ensemble.Ensemble._true_codes
def _true_codes(self, X, y):
    codes = encode(self.classes, y, "y")
    same_length("X", row_count(X), "y", len(codes))
    return codes
*)
(* Python ensemble.Ensemble.margins
def margins(self, X, y):
    codes = self._true_codes(X, y)
    return _scores.margin(_scores.relative(self.votes(X).T, self._total()), codes)
*)
Definition margins m K kept (y : labels) :=
  margin m K (relative m K (votes m K kept) (total_alpha kept)) y.
