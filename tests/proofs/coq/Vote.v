(* Equation (4). *)
Require Export PythonFacts Tolerance PyVote.

(* The say of predictor j among T: its alpha, unless an infinite alpha outweighs all the others. *)
Definition say T (alphas : nat -> extended) j : R :=
  match alphas j with
  | Finite alpha => if any T (fun j => isinf (alphas j)) then 0 else alpha
  | Infinity => 1
  | MinusInfinity => -1
  | NaN => 0
  end.

(* What the predictors give to a class on row i, and the sum of all their says. *)
Definition votes_for T alphas (y_hats : nat -> labels) i class :=
  sum T (fun j => if y_hats j i =? class then say T alphas j else 0).
Definition all_says T alphas := sum T (fun j => Rabs (say T alphas j)).

Lemma all_says_not_negative T alphas : 0 <= all_says T alphas.
Proof. apply sum_not_negative; intros j _; apply Rabs_pos. Qed.

Lemma finite_alphas_are_says T alphas :
  every_row T (fun j => alphas j <> NaN) ->
  every_row T (fun j => finite_alphas T alphas j = Finite (say T alphas j)).
Proof.
  intros Numbers j Hj; specialize (Numbers j Hj); unfold finite_alphas, say; cbv beta zeta in *.
  destruct (any_spec T (fun j => isinf (alphas j))) as [|None], (alphas j) eqn:Alpha; try easy;
    destruct None; exists j; now rewrite Alpha.
Qed.

Lemma winner_is_first m K votes scale (v : nat -> R) i :
  (0 < K)%nat -> 0 <= scale -> every_row K (fun c => votes c i = Finite (v c)) ->
  is_first K (fun c => every_row K (fun other => v other - TOLERANCE * scale <= v c))
    (winner m K votes (Finite scale) i).
Proof.
  intros HK Hscale Votes; unfold winner; rewrite (maximum_of_finite K _ v HK Votes).
  destruct (maximum_is_reached K v HK) as (top & Htop & Top); pose proof tolerance_is_small.
  pose proof (maximum_is_an_upper_bound K v) as Above; apply first_true_is_first.
  - intros c Hc; rewrite (Votes c Hc); simpl.
    destruct (at_most_spec (maximum K v + - (TOLERANCE * scale)) (v c)); constructor.
    + intros other Hother; specialize (Above other Hother); lra.
    + intros Ties; specialize (Ties top Htop); cbv beta in Ties; lra.
  - exists top; split; [exact Htop|]; intros other Hother; specialize (Above other Hother); nra.
Qed.

(* What [elect] gives for ballots that are numbers. *)
Lemma the_vote_is_first m K T alphas (h : nat -> nat -> nat -> R) i :
  (0 < K)%nat -> every_row T (fun j => alphas j <> NaN) ->
  let says := finite_alphas T alphas in
  let v c := sum T (fun j => say T alphas j * h j c i) in
  is_first K (fun c => every_row K (fun other => v other - TOLERANCE * all_says T alphas <= v c))
    (winner m K (fun c i => Extended.sum T (fun j => Extended.times (says j) (Finite (h j c i))))
      (Extended.sum T (fun j => Extended.abs (says j))) i).
Proof.
  intros HK Numbers says v; pose proof (finite_alphas_are_says T alphas Numbers) as Says.
  unfold says; rewrite (sum_of_finite T _ (fun j => Rabs (say T alphas j)))
    by (intros j Hj; now rewrite (Says j Hj)).
  apply winner_is_first; [exact HK|apply all_says_not_negative|].
  intros c _; apply sum_of_finite; intros j Hj; now rewrite (Says j Hj).
Qed.

(** On each row, `vote` gives the first class whose sum of $\alpha_j$ is within
$\tau \sum_j |\alpha_j|$ of the largest. If an $\alpha_j$ is infinite, it counts as $\pm 1$ and the
finite ones count as 0.

Source: Géron, Equation 7-4, with the [rule for ties](rules.md#vote). *)
Theorem vote_is_exact m K T alphas y_hats classes i :
  (0 < K)%nat -> every_row T (fun j => alphas j <> NaN) ->
  let votes c := votes_for T alphas y_hats i (classes c) in
  let ties c := every_row K (fun other => votes other - TOLERANCE * all_says T alphas <= votes c) in
  exists c, is_first K ties c /\ vote m K T alphas y_hats classes i = classes c.
Proof.
  intros HK Numbers votes ties; eexists; split; [|reflexivity].
  set (h j c i := if y_hats j i =? classes c then 1 else 0).
  assert (Same : forall c, sum T (fun j => say T alphas j * h j c i) = votes c)
    by (intros c; apply sum_eq; intros j _; unfold h; destruct (_ =? _); ring).
  destruct (the_vote_is_first m K T alphas h i HK Numbers) as (Known & Ties & First).
  split; [exact Known|split].
  - intros other Hother; rewrite <- !Same; now apply Ties.
  - intros c Hc Tied; apply (First c Hc); intros other Hother; rewrite !Same; now apply Tied.
Qed.
