(* Equation (4) with its roundings. *)
Require Export PyFloat64 Sums64 Vote.

Lemma finite_sum64 add n f g :
  every_row n (fun i => f i = Finite (g i)) ->
  exists same, every_row n (fun i => same i = g i) /\ sum_extended add n f = Finite (add n same).
Proof.
  intros Terms; exists (fun i => finite_part (f i)); unfold sum_extended.
  rewrite (sum_of_finite n f g Terms); split; [|easy]; intros i Hi; now rewrite (Terms i Hi).
Qed.

(* The winner reaches the rounded line for ties. *)
Lemma winner64_ties m K votes scale (v : nat -> R) i :
  (0 < K)%nat -> 0 <= scale ->
  every_row K (fun c => votes c i = Finite (v c) /\ is_float64 (v c)) ->
  let answer := winner64 m K votes (Finite scale) i in
  (answer < K)%nat /\
  exists top, (top < K)%nat /\ every_row K (fun c => v c <= v top) /\
    nearest (v top + - nearest (TOLERANCE * scale)) <= v answer.
Proof.
  intros HK Hscale Votes; unfold winner64; cbv zeta.
  rewrite (maximum_of_finite K _ v HK) by (intros c Hc; now apply Votes).
  pose proof (maximum_is_an_upper_bound K v) as Above; pose proof tolerance_is_small.
  destruct (maximum_is_reached K v HK) as (top & Htop & Top); rewrite Top in *.
  set (line := nearest (v top + - nearest (TOLERANCE * scale))).
  set (tied c := Extended.at_most _ (votes c i)).
  destruct (first_true_is_first K tied (fun c => line <= v c)) as (Known & Ties & _); [| |eauto].
  - intros c Hc; unfold tied; rewrite (proj1 (Votes c Hc)); apply at_most_spec.
  - exists top; split; [exact Htop|]; rewrite <- (nearest_of_float (v top)) by now apply Votes.
    assert (0 <= nearest (TOLERANCE * scale)) by (apply nearest_not_negative, Rmult_le_pos; lra).
    apply nearest_le; lra.
Qed.

Section OneRow.
  Variables (sum64 add64 : nat -> weights -> R) (m K T i : nat).
  Variables (alphas : nat -> extended) (y_hats : nat -> labels).
  Hypotheses (Hsum : adds_in_some_order sum64) (Hadd : adds_in_some_order add64).
  Hypotheses (HK : (0 < K)%nat) (HT : (0 < T)%nat) (Short : INR T <= 1e12).
  Hypothesis Floats : every_row T (fun j => alphas j <> NaN /\ is_float64 (finite_part (alphas j))).
  Let A := all_says T alphas.
  Let E := INR T * u * (A + 1).
  Let v := votes_for T alphas y_hats i.

  Lemma rounded_says :
    every_row T (fun j =>
      finite_alphas64 T alphas j = Finite (say T alphas j) /\ is_float64 (say T alphas j)).
  Proof.
    intros j Hj; split; [apply finite_alphas_are_says; [intros l Hl; now apply Floats|easy]|].
    destruct (Floats j Hj) as [_ Float]; unfold say.
    destruct (alphas j); [destruct any; [|easy]|..]; now apply whole_number_is_float.
  Qed.

  Lemma rounded_vote c :
    let ballot j := Finite (if y_hats j i =? c then 1 else 0) in
    let term j := nearest_extended (Extended.times (finite_alphas64 T alphas j) (ballot j)) in
    let vote := sum_extended add64 T term in
    (vote = Finite (finite_part vote) /\ is_float64 (finite_part vote)) /\
    Rabs (finite_part vote - v c) <= 2 * E /\ Rabs (v c) <= A.
  Proof.
    intros ballot term; set (part j := if y_hats j i =? c then say T alphas j else 0).
    destruct (finite_sum64 add64 T term part) as (same & Same & ->); [|cbn [finite_part]].
    { intros j Hj; unfold term, ballot, part; destruct (rounded_says j Hj) as [-> Float]; simpl.
      destruct (_ =? _); now rewrite ?Rmult_0_r, ?Rmult_1_r, ?nearest_0, ?nearest_of_float. }
    assert (Size : every_row T (fun j => Rabs (same j) <= Rabs (say T alphas j))).
    { intros j Hj; rewrite (Same j Hj); unfold part; destruct (_ =? _); [lra|].
      rewrite Rabs_R0; apply Rabs_pos. }
    replace (v c) with (sum T same) by now apply sum_eq.
    apply sum_le in Size; repeat split; [|now apply sum_error|].
    - apply sum_is_float; trivial; intros j Hj; rewrite (Same j Hj); unfold part.
      destruct (_ =? _); [now apply rounded_says|apply generic_format_0].
    - eapply Rle_trans, Size; clear; induction T as [|n IH]; simpl; [rewrite Rabs_R0; lra|].
      pose proof (Rabs_triang (sum n same) (same n)); lra.
  Qed.

  Lemma rounded_scale :
    exists scale, 0 <= scale <= A + 2 * E /\
      sum_extended sum64 T (fun j => Extended.abs (finite_alphas64 T alphas j)) = Finite scale.
  Proof.
    edestruct (finite_sum64 sum64 T) with (g := fun j => Rabs (say T alphas j))
      as (same & Same & Sum); [|eexists; split; [split|exact Sum]].
    - intros j Hj; cbv beta; now rewrite (proj1 (rounded_says j Hj)).
    - apply sum_of_sizes_not_negative; trivial; intros j Hj; rewrite (Same j Hj).
      split; [now apply generic_format_abs, rounded_says|apply Rabs_pos].
    - assert (Error : Rabs (sum64 T same - sum T same) <= 2 * E).
      { apply sum_error; trivial; apply sum_le; intros j Hj.
        rewrite (Same j Hj), Rabs_Rabsolu; lra. }
      rewrite (sum_eq T _ _ Same) in Error; apply Rabs_le_inv in Error; unfold A, all_says; lra.
  Qed.

  Lemma elect64_ties :
    let ballots j := ballot m K (y_hats j) (fun c => c) in
    let answer := elect64 sum64 add64 m K T alphas ballots i in
    (answer < K)%nat /\ every_row K (fun c => v c - (TOLERANCE * A + 8 * E) <= v answer).
  Proof.
    unfold elect64, ballot; cbv zeta; destruct rounded_scale as (scale & Scale & ->).
    set (votes c i := sum_extended add64 T _); set (v64 c := finite_part (votes c i)).
    destruct (winner64_ties m K votes scale v64 i HK) as (Known & top & Htop & Above & Line);
      [lra|intros c _; apply (rounded_vote c)|].
    set (answer := winner64 _ _ _ _ _) in *; split; [exact Known|]; intros c Hc.
    assert (Near : forall c, - (2 * E) <= v64 c - v c <= 2 * E)
      by (intros; apply Rabs_le_inv, rounded_vote).
    assert (Top : Rabs (v64 top) <= A + 2 * E).
    { pose proof (Near top); destruct (rounded_vote top) as (_ & _ & Size%Rabs_le_inv).
      apply Rabs_le; lra. }
    pose proof tolerance_is_small; pose proof smallest_normal as [Tiny _].
    assert (Signs : 0 <= A /\ 1 <= INR T)
      by (split; [apply all_says_not_negative|now apply (le_INR 1)]).
    assert (u * (A + 1) <= E <= 1e-3 * (A + 1))
      by (unfold E; split; apply Rmult_le_compat_r; rewrite ?u_value; lra).
    assert (0 <= TOLERANCE * scale <= TOLERANCE * (A + 2 * E))
      by (split; [apply Rmult_le_pos|apply Rmult_le_compat_l]; lra).
    assert (TOLERANCE * A <= 1e-11 * A /\ TOLERANCE * E <= 1e-11 * E)
      by (split; apply Rmult_le_compat_r; rewrite ?u_value in *; lra).
    pose proof (nearest_error (TOLERANCE * scale)) as Slack%Rabs_le_inv.
    rewrite Rabs_pos_eq in Slack by lra; set (slack := nearest (TOLERANCE * scale)) in *.
    pose proof (nearest_error (v64 top + - slack)) as Last%Rabs_le_inv.
    pose proof (Rabs_triang (v64 top) (- slack)) as Size.
    rewrite Rabs_Ropp, (Rabs_pos_eq slack) in Size by (apply nearest_not_negative; lra).
    pose proof (Near c); pose proof (Near answer); specialize (Above c Hc); cbv beta in Above.
    rewrite u_value in *; lra.
  Qed.
End OneRow.
