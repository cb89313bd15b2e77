(* A negative alpha is a vote for the flipped predictor. *)
Require Export Step Vote.

Definition replace {A} (by_round : nat -> A) j new l := if l =? j then new else by_round l.

Lemma flipped_vote m T alphas y_hats j alpha i :
  every_row T (fun l => alphas l <> NaN) -> alphas j = Finite alpha -> (y_hats j i < 2)%nat ->
  let flipped i := (1 - y_hats j i)%nat in
  vote m 2 T (replace alphas j (Finite (- alpha))) (replace y_hats j flipped) (fun c => c) i =
  vote m 2 T alphas y_hats (fun c => c) i.
Proof.
  intros Numbers Alpha Binary flipped; set (others := replace alphas j _).
  destruct (vote_is_exact m 2 T alphas y_hats (fun c => c) i) as (a & First & ->); [lia|easy|].
  destruct (vote_is_exact m 2 T others (replace y_hats j flipped) (fun c => c) i)
    as (b & Second & ->); [lia|intros l Hl; unfold others, replace; destruct (l =? j); now auto|].
  assert (Says : forall l, say T others l = if l =? j then - say T alphas l else say T alphas l).
  { intros l; unfold say; replace (any T (fun l => isinf (others l)))
      with (any T (fun l => isinf (alphas l))).
    - unfold others, replace; destruct (Nat.eqb_spec l j) as [->|]; [|easy].
      rewrite Alpha; destruct any; lra.
    - clear - Alpha; unfold any; induction T as [|T IH]; [easy|]; simpl; rewrite IH; f_equal.
      unfold others, replace; destruct (Nat.eqb_spec T j) as [->|]; now rewrite ?Alpha. }
  assert (Total : all_says T others = all_says T alphas)
    by (apply sum_eq; intros l _; rewrite Says; destruct (l =? j); now rewrite ?Rabs_Ropp).
  assert (Votes : forall c, (c < 2)%nat ->
    votes_for T others (replace y_hats j flipped) i c =
    votes_for T alphas y_hats i c + sum T (fun l => if l =? j then - say T alphas l else 0)).
  { intros c Hc; unfold votes_for; rewrite <- sum_plus; apply sum_eq; intros l _; rewrite Says.
    unfold replace; destruct (Nat.eqb_spec l j) as [->|]; [unfold flipped|ring].
    destruct (Nat.eqb_spec (1 - y_hats j i) c), (Nat.eqb_spec (y_hats j i) c); lia || ring. }
  destruct First as (Ha & TiesA & BeforeA), Second as (Hb & TiesB & BeforeB).
  destruct (Nat.lt_trichotomy b a) as [Low|[|High]];
    [destruct (BeforeA b Low)|assumption|destruct (BeforeB a High)]; intros other Hother;
    specialize (TiesA other Hother); specialize (TiesB other Hother); cbv beta in *;
    rewrite Total, !Votes in * by assumption; lra.
Qed.

Theorem flip m w y y_hat eta r alpha next_w :
  are_weights m w -> among m 2 y -> among m 2 y_hat ->
  step m w y y_hat eta 2 = (r, Finite alpha, next_w) ->
  let flipped i := (1 - y_hat i)%nat in
  (exists flipped_w,
   step m w y flipped eta 2 = (1 - r, Finite (- alpha), flipped_w) /\
   every_row m (fun i => flipped_w i = next_w i)) /\
  (forall T alphas y_hats j,
   every_row T (fun l => alphas l <> NaN) -> alphas j = Finite alpha -> y_hats j = y_hat ->
   every_row m (fun i =>
     vote m 2 T (replace alphas j (Finite (- alpha))) (replace y_hats j flipped) (fun c => c) i =
     vote m 2 T alphas y_hats (fun c => c) i)).
Proof.
  intros Hw Hy Hhat Step flipped; split.
  - destruct (flipped_round _ _ _ _ _ _ _ _ Hw Hy Hhat Step) as (flipped_w & Same & Rows).
    exists flipped_w; split; [exact Same|]; intros i Hi; apply (Rows i Hi).
  - intros T alphas y_hats j Numbers Alpha <- i Hi; apply flipped_vote; auto.
Qed.
