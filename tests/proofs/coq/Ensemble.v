(* What [predict] and [margins] give, for any rounds at all. *)
Require Export Vote Scores Wiring.

(* Every alpha is finite, except that the last may be infinite. *)
Definition can_vote (kept : list round) :=
  every_row (length kept) (fun j =>
    isfinite (alphas kept j) = true \/ isinf (alphas kept j) = true /\ S j = length kept).

Section Kept.
  Variables (m K heaviest : nat) (kept : list round) (y : labels) (i : nat).
  Hypothesis Voters : can_vote kept.
  Let T := length kept.
  Let v := votes_for T (alphas kept) (y_hats kept) i.
  Let total := all_says T (alphas kept).

  Lemma prediction_ties :
    kept <> [] -> (0 < K)%nat ->
    let answer := predict m K heaviest kept i in
    (answer < K)%nat /\ every_row K (fun other => v other - TOLERANCE * total <= v answer).
  Proof.
    intros Some HK; destruct (vote_is_exact m K T (alphas kept) (y_hats kept) (fun c => c) i HK)
      as (c & (Hc & Ties & _) & Answer).
    - intros j Hj Nan; specialize (Voters j Hj); cbv beta in Voters; rewrite Nan in Voters.
      now destruct Voters as [|[]].
    - replace (predict m K heaviest kept i) with c; [easy|]; rewrite <- Answer.
      unfold T; now destruct kept.
  Qed.

  Lemma lead_in_range own rival : rival <> own -> Rabs (v own - v rival) <= total.
  Proof.
    intros Other; unfold v, total, votes_for, all_says; generalize (say T (alphas kept)); intros a.
    apply Rabs_le; induction T as [|n IH]; simpl; [lra|].
    pose proof (Rle_abs (a n)); pose proof (Rle_abs (- a n)); rewrite Rabs_Ropp in *.
    destruct (Nat.eqb_spec (y_hats kept n i) own), (Nat.eqb_spec (y_hats kept n i) rival); lra.
  Qed.

  Lemma finite_ballot j c alpha :
    alphas kept j = Finite alpha ->
    votes_by_round m K kept j c i = Finite (if y_hats kept j i =? c then alpha else 0).
  Proof.
    intros Alpha; unfold votes_by_round, ballots, ballot; rewrite Alpha; simpl.
    f_equal; destruct (_ =? _); ring.
  Qed.

  Lemma margins_without_a_perfect_round rival :
    every_row T (fun j => isfinite (alphas kept j) = true) ->
    (y i < K)%nat -> is_rival K v (y i) rival ->
    margins m K kept y i = Finite (as_margin (v (y i) - v rival) total).
  Proof.
    intros AllFinite Hy Rival; pose proof (lead_in_range (y i) rival ltac:(apply Rival)) as Lead.
    assert (Says : every_row T (fun j => alphas kept j = Finite (say T (alphas kept) j))).
    { intros j Hj; unfold say;
        destruct (any_spec T (fun j => isinf (alphas kept j))) as [[l [Hl]]|].
      - specialize (AllFinite l Hl); cbv beta in AllFinite; now destruct (alphas kept l).
      - specialize (AllFinite j Hj); cbv beta in AllFinite; now destruct (alphas kept j). }
    assert (Total : total_alpha kept = Finite total).
    { apply sum_of_finite; intros j Hj; now rewrite (Says j Hj) at 1. }
    unfold margins, votes; rewrite Total; destruct kept as [|first later] eqn:Kept at 1.
    - assert (Empty : T = O) by (unfold T; now rewrite Kept).
      unfold total, v, votes_for, all_says in *; rewrite Empty in *; simpl sum in *.
      rewrite (margin_is m K y i _ (fun _ => 0) rival); try assumption.
      + f_equal; unfold as_margin; destruct at_most; lra.
      + intros c _; rewrite (relative_is m K i _ 0) by reflexivity; f_equal; destruct equal; lra.
    - apply finite_margin; try assumption.
      intros c _; apply sum_of_finite; intros j Hj; apply finite_ballot, Says, Hj.
  Qed.

  Section PerfectRound.
    Variable last : nat.
    Hypotheses (Last : T = S last) (Perfect : isinf (alphas kept last) = true).
    Let sign := say T (alphas kept) last.

    Lemma earlier_rounds j :
      (j < last)%nat -> say T (alphas kept) j = 0 /\ exists alpha, alphas kept j = Finite alpha.
    Proof.
      intros Hj; destruct (Voters j) as [Fin|[_ Late]]; [fold T; lia| |fold T in Late; lia].
      unfold say; destruct (any_spec T (fun j => isinf (alphas kept j))) as [|[]];
        [|exists last; split; [lia|easy]].
      destruct (alphas kept j); try easy; eauto.
    Qed.

    Lemma the_last_round_votes_alone :
      total = 1 /\ forall c, v c = if y_hats kept last i =? c then sign else 0.
    Proof.
      assert (Zero : forall f : nat -> R -> R, (forall j, f j 0 = 0) ->
        sum T (fun j => f j (say T (alphas kept) j)) = f last sign).
      { intros f Hf; rewrite Last at 1; simpl; rewrite (sum_eq _ _ (fun _ => 0)), sum_constant.
        - fold sign; ring.
        - intros j Hj; now rewrite (proj1 (earlier_rounds j Hj)). }
      split.
      - unfold total, all_says; rewrite (Zero (fun _ => Rabs)) by (intros; apply Rabs_R0).
        unfold sign, say, Rabs; destruct (alphas kept last); try easy; destruct Rcase_abs; lra.
      - intros c; apply (Zero (fun j a => if y_hats kept j i =? c then a else 0)).
        intros j; now destruct (_ =? _).
    Qed.

    Lemma margins_after_a_perfect_round rival :
      (y i < K)%nat -> is_rival K v (y i) rival ->
      margins m K kept y i = Finite (as_margin (v (y i) - v rival) total).
    Proof.
      intros Hy Rival; destruct the_last_round_votes_alone as [-> Alone].
      assert (Before : forall f, (forall j a, alphas kept j = Finite a -> isfinite (f j) = true) ->
        exists s, Extended.sum T f = Extended.plus (Finite s) (f last)).
      { intros f Hf; rewrite Last; unfold Extended.sum; cbn [reduce]; fold (Extended.sum last f).
        rewrite (sum_of_finite last f (fun j => match f j with Finite a => a | _ => 0 end));
          [eauto|].
        intros j Hj; destruct (earlier_rounds j Hj) as [_ [a Fin%Hf]]; now destruct (f j). }
      assert (Total : total_alpha kept = Infinity).
      { unfold total_alpha; fold T;
          destruct (Before (fun j => Extended.abs (alphas kept j))) as [s ->].
        - now intros j a ->.
        - now destruct (alphas kept last). }
      set (sums c i := Extended.sum T (fun j => votes_by_round m K kept j c i)).
      assert (Sums : forall c, exists s,
        sums c i = if y_hats kept last i =? c then alphas kept last else Finite s).
      { intros c; unfold sums; destruct (Before (fun j => votes_by_round m K kept j c i)) as [s ->].
        - intros j a Fin; now rewrite (finite_ballot j c a Fin).
        - exists (s + 0); unfold votes_by_round, ballots, ballot; rewrite Perfect.
          now destruct (_ =? _), (alphas kept last). }
      replace (margins m K kept y i)
        with (margin m K (relative m K (equalize_ties m K sums Infinity) Infinity) y i)
        by (unfold margins, votes, sums, T in *; rewrite Total; now destruct kept).
      rewrite (margin_is m K y i _ v rival); try assumption.
      - f_equal; pose proof tolerance_is_small; unfold as_margin.
        assert (sign = 1 \/ sign = -1)
          by (unfold sign, say; destruct (alphas kept last); auto; easy).
        destruct (at_most_spec (Rabs (v (y i) - v rival)) (TOLERANCE * 1)) as [Tie|]; [|field].
        revert Tie; rewrite !Alone; unfold Rabs; destruct Rcase_abs; do 2 destruct (_ =? _); lra.
      - intros c Hc; rewrite infinite_relative, Alone; [|exact Hc|].
        + destruct (Sums c) as [s ->]; unfold sign, say.
          now destruct (_ =? _), (alphas kept last).
        + intros l _; destruct (Sums l) as [s ->]; now destruct (_ =? _), (alphas kept last).
    Qed.
  End PerfectRound.
End Kept.

(** With any $K \ge 2$ classes and $\alpha_j$ of either sign, a row's margin lies in $[-1, 1]$. A
row of positive margin is predicted right, and one of negative margin wrong. The margin is the vote
for the row's class minus the largest other vote, divided by $\sum_j |\alpha_j|$; it is 0 if those
two votes tie. After a perfect round, that round votes alone.

Source: the margin of Schapire, Freund, Bartlett and Lee (1998), with this package's rules. *)
Theorem margin_sign m K heaviest kept y i :
  (2 <= K)%nat -> (y i < K)%nat -> can_vote kept ->
  let votes := votes_for (length kept) (alphas kept) (y_hats kept) i in
  let total := all_says (length kept) (alphas kept) in
  exists margin rival,
    margins m K kept y i = Finite margin /\
    -1 <= margin <= 1 /\
    (margin > 0 -> predict m K heaviest kept i = y i) /\
    (margin < 0 -> predict m K heaviest kept i <> y i) /\
    is_rival K votes (y i) rival /\
    margin = as_margin (votes (y i) - votes rival) total.
Proof.
  intros HK Hy Voters votes total; destruct (a_rival_exists K votes (y i) HK) as [rival Rival].
  exists (as_margin (votes (y i) - votes rival) total), rival; split.
  { destruct (any_spec (length kept) (fun j => isinf (alphas kept j))) as [[j [Hj Perfect]]|None].
    - destruct (Voters j Hj) as [Fin|[_ Last]]; [now destruct (alphas kept j)|].
      now apply (margins_after_a_perfect_round m K kept y i Voters j).
    - apply margins_without_a_perfect_round; try assumption.
      intros j Hj; destruct (Voters j Hj) as [|[]]; [easy|destruct None; eauto]. }
  rewrite <- 2 and_assoc; split; [|easy]; destruct Rival as (Hrival & Other & Best).
  pose proof (lead_in_range kept i (y i) rival Other) as Range; fold votes total in Range.
  pose proof tolerance_is_small; set (lead := votes (y i) - votes rival) in *; unfold as_margin.
  destruct (at_most_spec (Rabs lead) (TOLERANCE * total)) as [|Clear]; [repeat split; lra|].
  pose proof (Rabs_pos lead); assert (0 < total) by nra.
  assert (Some : kept <> [])
    by (intros Empty; unfold total, all_says in *; rewrite Empty in *; simpl in *; lra).
  destruct (prediction_ties m K heaviest kept i Voters Some ltac:(lia)) as [Known Ties].
  fold votes total in Ties; set (answer := predict m K heaviest kept i) in *.
  pose proof (times_inverse lead total ltac:(lra)); pose proof (Ties _ Hy);
    pose proof (Ties _ Hrival).
  cbv beta in *; revert Range Clear; unfold Rabs; destruct Rcase_abs; intros;
    (split; [split; [split; nra|]|]); intros Sign; try (exfalso; nra).
  - intros Right; rewrite Right in *; unfold lead in *; lra.
  - destruct (Nat.eq_dec answer (y i)) as [|Wrong]; [easy|].
    specialize (Best answer Known Wrong); unfold lead in *; lra.
Qed.
