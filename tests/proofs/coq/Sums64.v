(* Rounding keeps order, and a rounded sum of terms of either sign is near the true sum. Nothing in
   this file depends on the Python. *)
Require Export Accuracy.
From Coq Require Import Permutation.
From Flocq Require Import Relative Mult_error.

Local Instance precision_positive : Prec_gt_0 53 := eq_refl.
Local Instance format_valid : Valid_exp format := FLT_exp_valid _ _.

(* At least twice the smallest normal float. *)
Definition normal x := two_to (-1021) <= x.

(* However many terms there are, each is added once, in some order. *)
Definition adds_in_some_order add := forall n, sums_in_some_order (S n) n add.

Lemma nearest_le a b : a <= b -> nearest a <= nearest b.
Proof. apply round_le; auto with typeclass_instances. Qed.

Lemma nearest_opp a : nearest (- a) = - nearest a.
Proof. apply round_NE_opp. Qed.

Lemma nearest_0 : nearest 0 = 0.
Proof. apply nearest_of_float, generic_format_0. Qed.

Lemma nearest_not_negative a : 0 <= a -> 0 <= nearest a.
Proof. intros H%nearest_le; now rewrite nearest_0 in H. Qed.

Lemma whole_number_is_float n : (Z.abs n < 2 ^ 53)%Z -> is_float64 (IZR n).
Proof.
  intros; apply generic_format_FLT; exists (Float radix2 n 0); [unfold F2R; simpl; ring|easy..].
Qed.

Lemma rounded_to_normal a : normal (nearest a) -> within u (nearest a) a.
Proof.
  unfold normal; intros Large; pose proof smallest_normal.
  assert (Normal : two_to (-1022) <= a).
  { apply Rnot_lt_le; intros Small%Rlt_le%nearest_le.
    rewrite (nearest_of_float (two_to _)) in Small by now apply power_is_float. lra. }
  unfold nearest, format; rewrite round_FLT_FLX by (rewrite Rabs_pos_eq by lra; exact Normal).
  destruct (relative_error_N_FLX'_ex radix2 53 eq_refl (fun n => negb (Z.even n)) a)
    as (eps & Small & ->).
  apply one_rounding; [lra|exact Small].
Qed.

(* Halving is exact, unless the half is tiny. *)
Lemma halving_error a : is_float64 a -> Rabs (nearest (a / 2) - a / 2) <= u.
Proof.
  intros Float; pose proof smallest_normal; destruct (Rle_lt_dec 1 (Rabs a)) as [Large|Small].
  - rewrite nearest_of_float, Rminus_diag_eq, Rabs_R0; [lra|easy|].
    apply (mult_bpow_exact_FLT radix2 (-1074) 53 a (-1) Float).
    pose proof (mag_ge_bpow radix2 a 1 Large); lia.
  - eapply Rle_trans; [apply nearest_error|]; apply Rabs_lt_inv in Small.
    assert (Rabs (a / 2) <= 1 / 2) by (apply Rabs_le; lra); rewrite u_value in *; lra.
Qed.

Lemma list_total_of_rows n f : list_total (map f (seq 0 n)) = sum n f.
Proof.
  induction n as [|n IH]; [reflexivity|]; rewrite seq_S, map_app, list_total_app, IH; simpl; ring.
Qed.

Lemma list_total_in_any_order a b : Permutation a b -> list_total a = list_total b.
Proof. induction 1; simpl; lra. Qed.

(* Each term counts for a little more than its size, which covers a result that underflows. *)
Lemma signed_sum_error d terms s :
  adds_up d terms s -> 2 * INR d * u <= 1 ->
  let size := list_total (map (fun x => Rabs x + two_to (-1022)) terms) in
  Rabs (list_total terms) + two_to (-1022) <= size /\
  Rabs (s - list_total terms) <= 2 * INR d * u * size.
Proof.
  pose proof smallest_normal as [[Tiny _] _]; pose proof u_value as U; cbv zeta.
  set (size terms := list_total (map (fun x => Rabs x + two_to (-1022)) terms)).
  induction 1 as [d x|d terms these those a b Order _ IHa _ IHb]; intros Short.
  - simpl; rewrite !Rplus_0_r, Rminus_diag_eq, Rabs_R0 by easy; split; [lra|].
    pose proof (pos_INR d); pose proof (Rabs_pos x); apply Rmult_le_pos; rewrite ?U; lra.
  - rewrite S_INR in *; destruct IHa as [Sa Ea], IHb as [Sb Eb]; try lra.
    rewrite (list_total_in_any_order _ _ Order).
    rewrite (list_total_in_any_order _ _ (Permutation_map _ Order)), map_app, !list_total_app.
    fold (size these) (size those) in *.
    set (A := list_total these) in *; set (B := list_total those) in *.
    pose proof (Rabs_triang A B); split; [lra|].
    pose proof (Rabs_pos A); pose proof (Rabs_pos B).
    assert (2 * INR d * u * (size these + size those) <= 1 * (size these + size those))
      by (apply Rmult_le_compat_r; lra).
    pose proof (nearest_error (a + b)) as Last; pose proof (Rabs_triang a b).
    pose proof (Rabs_triang_inv a A); pose proof (Rabs_triang_inv b B).
    pose proof (Rabs_le_inv _ _ Ea); pose proof (Rabs_le_inv _ _ Eb).
    apply Rabs_le_inv in Last; apply Rabs_le; rewrite U in *; lra.
Qed.

Section AnyOrder.
  Variables (add : nat -> weights -> R) (n : nat) (f : weights).
  Hypotheses (Order : adds_in_some_order add) (Some : (0 < n)%nat).

  Lemma the_terms_add_up : adds_up (n - 1) (map f (seq 0 n)) (add n f).
  Proof. pose proof (Order (n - 1)%nat f) as H; now replace (S (n - 1)) with n in H by lia. Qed.

  Lemma sum_is_float : every_row n (fun i => is_float64 (f i)) -> is_float64 (add n f).
  Proof.
    intros Floats; pose proof the_terms_add_up as Adds; inversion Adds as [d x Depth Terms Sum|].
    - destruct n; [lia|]; injection Terms as First _; rewrite <- Sum, First; apply Floats; lia.
    - apply nearest_is_float.
  Qed.

  Lemma sum_of_sizes_not_negative :
    every_row n (fun i => is_float64 (f i) /\ 0 <= f i) -> 0 <= add n f.
  Proof.
    intros Terms; apply (adds_up_error _ _ _ the_terms_add_up), Forall_map, Forall_forall.
    intros i Hi%in_seq; apply Terms; lia.
  Qed.

  Lemma sum_error size :
    INR n <= 1e12 -> sum n (fun i => Rabs (f i)) <= size ->
    Rabs (add n f - sum n f) <= 2 * (INR n * u * (size + 1)).
  Proof.
    intros Short Size; pose proof smallest_normal as [Tiny _]; pose proof (pos_INR (n - 1)).
    assert (INR (n - 1) <= INR n) by (apply le_INR; lia).
    destruct (signed_sum_error _ _ _ the_terms_add_up) as [Positive Error]; [rewrite u_value; lra|].
    rewrite map_map, !list_total_of_rows, sum_plus, sum_constant in *.
    assert (INR n * two_to (-1022) <= 1e12 * u) by (apply Rmult_le_compat; lra).
    pose proof (Rabs_pos (sum n f)); eapply Rle_trans; [exact Error|].
    rewrite <- !Rmult_assoc; apply Rmult_le_compat; rewrite u_value in *; lra.
  Qed.
End AnyOrder.
