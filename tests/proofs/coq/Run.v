(* The words in which the theorems about whole runs are stated. A run is a list of rounds. *)
Require Export PyBounds Wiring.

Definition answers (j : round) := Round.predictor j.
Definition error (j : round) := Round.r j.
Definition weight (j : round) := match Round.alpha j with Finite alpha => alpha | _ => 0 end.

Fixpoint total (run : list round) (f : round -> R) : R :=
  match run with [] => 0 | j :: later => f j + total later f end.

Fixpoint product (run : list round) (f : round -> R) : R :=
  match run with [] => 1 | j :: later => f j * product later f end.

Definition every_error (run : list round) (P : R -> Prop) := Forall (fun j => P (error j)) run.

(* The product of the Z's, as training_bounds reports it. A perfect round takes it to 0. *)
(* Python bounds.training_bounds
@singledispatch
def training_bounds(ensemble):
    if not isinstance(ensemble, Ensemble):
        raise ValueError(f"ensemble must be an Ensemble of classifiers, got {type(ensemble)}")
    return running_product(z_by_round(ensemble))
*)
(* Python bounds.z_by_round
def z_by_round(ensemble):
    rounds = zip(ensemble.errors, ensemble.alphas, strict=True)
    return np.array([z(r, alpha) if np.isfinite(alpha) else 0.0 for r, alpha in rounds])
*)
(* Python bounds.running_product
def running_product(factors):
    with np.errstate(over="ignore", under="ignore", divide="ignore"):
        products: Floats = np.exp(np.cumsum(np.log(factors)))
    return products
*)
Definition z_product run :=
  product run (fun j => if isinf (Round.alpha j) then 0 else z (error j) (weight j)).

Definition sum_of_alphas run := total run (fun j => Rabs (weight j)).

(* On row i: the vote for class c, and the votes for the true class less all the others. *)
Definition vote_for run (i c : nat) :=
  total run (fun j => if answers j i =? c then weight j else 0).
Definition lead run (y : labels) i :=
  total run (fun j => if answers j i =? y i then weight j else - weight j).

(* On each row [final] names a class with the largest vote. Ties may fall either way. *)
Definition elects m K run (final : labels) :=
  among m K final /\
  every_row m (fun i => forall c, (c < K)%nat -> vote_for run i c <= vote_for run i (final i)).

Definition answers_among m K (learn : learner) := forall t w, among m K (learn t w).

(* The first T rounds of the translated loop, with no stop and no guard. *)
Fixpoint items {A} (run : iterator A) :=
  match run with Yields j later => j :: items later | _ => [] end.

Definition first_rounds m (y : labels) w T eta k (learn : learner) : list round :=
  items (adaboost T 0 (with_answers learn) w y eta k (guarded (fun _ => false) (step m))).

(* Each round has its r from (1), any finite alpha at all, and its next weights from (3). *)
Fixpoint reweighs m y w run :=
  match run with
  | [] => True
  | j :: later =>
    Round.alpha j = Finite (weight j) /\
    error j = weighted_error m w y (answers j) /\
    reweighs m y (normalize m (update_weights m w y (answers j) (weight j))) later
  end.
