(* The stump that the search chooses is the best of all stumps, up to the tolerance. *)
Require Export Equations Floor Choice.

(* The weight that a branch gets wrong if it names this class. *)
Definition loss K (weights : nat -> R) label :=
  sum K (fun c => if c =? label then 0 else weights c).

Lemma loss_is K weights label :
  loss K weights label = sum K weights - if label <? K then weights label else 0.
Proof.
  rewrite <- sum_of_one_row, (sum_eq K weights (fun c =>
    (if c =? label then 0 else weights c) + if c =? label then weights c else 0)).
  - rewrite sum_plus; unfold loss; ring.
  - intros c _; destruct (c =? label); ring.
Qed.

Lemma least_loss_is_least K weights label :
  (0 < K)%nat -> every_row K (fun c => 0 <= weights c) ->
    least_loss K weights <= loss K weights label.
Proof.
  intros HK Signs; rewrite loss_is; unfold least_loss; destruct (Nat.ltb_spec label K) as [Low|].
  - pose proof (maximum_is_an_upper_bound K weights label Low); lra.
  - pose proof (maximum_is_an_upper_bound K weights O HK); specialize (Signs O HK); simpl in *; lra.
Qed.

(* A near tie between two classes costs little, because one of the two is lost in any case. *)
Lemma loss_of_a_tie K weights label :
  every_row K (fun c => 0 <= weights c) -> (label < K)%nat ->
    ties_with_the_heaviest K weights label ->
  (1 - TOLERANCE) * loss K weights label <= least_loss K weights.
Proof.
  intros Signs Hlabel Ties; pose proof tolerance_is_small.
  destruct (maximum_is_reached K weights) as (top & Htop & Top); [lia|].
  assert (Lost : every_row K (fun c => 0 <= if c =? top then 0 else weights c))
    by (intros c Hc; destruct (c =? top); [lra|now apply Signs]).
  pose proof (row_le_sum K _ Lost label Hlabel) as Row;
    pose proof (sum_not_negative K _ Lost) as Sign.
  fold (loss K weights top) in Row, Sign; specialize (Ties top Htop); cbv beta in *.
  unfold least_loss; rewrite Top, loss_is in *.
  destruct (Nat.ltb_spec top K), (Nat.ltb_spec label K); try lia.
  destruct (Nat.eqb_spec label top) as [->|]; nra.
Qed.

Lemma loss_by_row m K y w label :
  among m K y -> loss K (class_weight m y w) label =
    sum m (fun i => if label =? y i then 0 else w i).
Proof.
  unfold loss, class_weight; induction m as [|m IH]; intros Hy; cbn [sum].
  - rewrite (sum_eq K _ (fun _ => 0)), sum_constant; [ring|intros c _; now destruct (_ =? _)].
  - rewrite <- IH by (intros i Hi; apply Hy; lia); specialize (Hy m ltac:(lia)); cbv beta in Hy.
    pose proof (sum_of_one_row K (fun c => if label =? c then 0 else w m) (y m)) as Own.
    destruct (Nat.ltb_spec (y m) K); [|lia]; rewrite <- Own, <- sum_plus; apply sum_eq; intros c _.
    rewrite (Nat.eqb_sym (y m)), (Nat.eqb_sym label); destruct (c =? label), (c =? y m); ring.
Qed.

Lemma answer_is m X stump i :
  let x := X (Stump.feature stump) i in
  let threshold := Stump.threshold stump in
  threshold <> NaN ->
  exists branch, (branch < 3)%nat /\ answer m X stump i = label_of stump branch /\
    every_row 3 (fun b => takes b x threshold = (b =? branch)).
Proof.
  intros x threshold Number; unfold answer, branches; fold x threshold.
  assert (Rows : forall P : nat -> Prop, P 0%nat -> P 1%nat -> P 2%nat -> every_row 3 P)
    by (intros P ? ? ? [|[|[|]]] ?; easy || lia).
  exists (if isnan x then 2 else if Extended.at_most x threshold then 0 else 1)%nat.
  split; [|split; [|apply Rows]]; cbn; unfold Extended.less;
    destruct x as [a| | |], threshold as [t| | |]; cbn; try easy; try lia;
    destruct (at_most_spec a t), (at_most_spec t a); cbn; easy || lia || lra.
Qed.

Lemma error_of_a_stump m K X y w stump :
  distribution m w -> among m K y -> Stump.threshold stump <> NaN ->
  let cut := (Stump.feature stump, Stump.threshold stump) in
  weighted_error m w y (answer m X stump) =
  sum 3 (fun b => loss K (in_branch m X y w cut b) (label_of stump b)).
Proof.
  intros Hw Hy Number cut; rewrite error_of_distribution by exact Hw; cbn [sum].
  unfold in_branch; rewrite !(loss_by_row m K), Rplus_0_l, <- !sum_plus by exact Hy.
  apply sum_eq; intros i _; destruct (answer_is m X stump i Number) as (b & Hb & -> & Takes).
  cbn [cut fst snd]; rewrite !Takes by lia.
  destruct b as [|[|[|]]]; try lia; cbn [Nat.eqb]; repeat destruct (_ =? y i); ring.
Qed.

Lemma the_highest_row m (p : nat -> bool) (value : nat -> R) :
  every_row m (fun i => p i = false) \/
  exists top, (top < m)%nat /\ p top = true /\
    every_row m (fun i => p i = true -> value i <= value top).
Proof.
  assert (Next : forall n (P : nat -> Prop), every_row n P -> P n -> every_row (S n) P)
    by (intros n P Before Last i Hi; destruct (Nat.eq_dec i n) as [->|]; [easy|apply Before; lia]).
  induction m as [|m [None|(top & Htop & Top & Highest)]]; [now left|destruct (p m) eqn:New..].
  - right; exists m; repeat split; [lia|easy|apply Next; [|lra]].
    intros i Hi; now rewrite (None i Hi).
  - left; now apply Next.
  - right; destruct (Rle_lt_dec (value m) (value top)); [exists top|exists m];
      (repeat split; [lia|easy|apply Next; [|lra]]); intros i Hi Hp; specialize (Highest i Hi Hp);
      lra.
  - right; exists top; repeat split; [lia|easy|apply Next; [easy|congruence]].
Qed.

Section Table.
  Variables (m features : nat) (X : nat -> nat -> extended) (present : nat -> bool).
  Variables (n : nat) (cuts : nat -> nat * extended).

  Lemma plain_answer stump i :
    let x := X (Stump.feature stump) i in
    Stump.threshold stump <> NaN ->
    answer m X stump i =
    if isnan x then Stump.missing stump else
    if Extended.at_most x (Stump.threshold stump) then Stump.left stump else Stump.right stump.
  Proof.
    intros x Number; destruct (answer_is m X stump i Number) as (b & Hb & -> & Takes).
    pose proof (Takes 0%nat ltac:(lia)) as Left; pose proof (Takes 2%nat ltac:(lia)) as Missing.
    unfold x; cbn [takes] in Left, Missing; rewrite Left, Missing.
    destruct b as [|[|[|]]]; reflexivity || lia.
  Qed.

  (* On the rows that are present, any stump answers as one at a listed cut does. *)
  Lemma a_listed_stump_agrees other :
    (forall feature i, isinf (X feature i) = false) -> has_every_cut m features X present n cuts ->
    (Stump.feature other < features)%nat -> Stump.threshold other <> NaN ->
    exists t same, (t < n)%nat /\ cuts t = (Stump.feature same, Stump.threshold same) /\
      Stump.threshold same <> NaN /\
      every_row m (fun i => present i = true -> answer m X same i = answer m X other i).
  Proof.
    destruct other as [feature threshold l r missing]; cbn [Stump.feature Stump.threshold].
    intros NoInfinity Every Known Number; destruct (Every feature Known) as [[t [Ht Last]] Between].
    set (value i := match X feature i with Finite a => a | _ => 0 end).
    set (side (s : bool) i :=
      present i && isfinite (X feature i) && eqb s (Extended.at_most (X feature i) threshold)).
    assert (Sides : forall s i, side s i = true <-> present i = true /\
      X feature i = Finite (value i) /\ Extended.at_most (Finite (value i)) threshold = s).
    { intros s i; unfold side, value; rewrite !andb_true_iff, eqb_true_iff.
      destruct (X feature i); cbn [isfinite]; intuition congruence. }
    assert (OneSide : forall s, every_row m (fun i => side (negb s) i = false) ->
      every_row m (fun i => present i = true ->
        answer m X (Stump.make feature Infinity (if s then l else r) r missing) i =
        answer m X (Stump.make feature threshold l r missing) i)).
    { intros s None i Hi Present; specialize (None i Hi); specialize (NoInfinity feature i).
      rewrite !plain_answer by easy; cbn [Stump.feature Stump.threshold Stump.left Stump.right].
      unfold side in None; rewrite Present in None; destruct (X feature i) as [a| | |]; try easy.
      now destruct (Extended.at_most (Finite a) threshold), s. }
    destruct (the_highest_row m (side true) value) as [None|(low & Hlow & Low & Highest)].
    { exists t, (Stump.make feature Infinity r r missing); now pose proof (OneSide false None). }
    destruct (the_highest_row m (side false) (fun i => - value i))
      as [None|(high & Hhigh & High & Lowest)].
    { exists t, (Stump.make feature Infinity l r missing); now pose proof (OneSide true None). }
    apply Sides in Low as (LowPresent & LowValue & LowSide),
      High as (HighPresent & HighValue & HighSide).
    assert (Split : forall i a, (i < m)%nat -> present i = true -> X feature i = Finite a ->
      if Extended.at_most (Finite a) threshold then a <= value low else value high <= a).
    { intros i a Hi Present Value; assert (a = value i) as -> by (unfold value; now rewrite Value).
      destruct (Extended.at_most (Finite (value i)) threshold) eqn:Side;
        [apply Highest|apply Ropp_le_cancel, Lowest]; easy || now apply Sides. }
    destruct (Between (value low) (value high)) as (middle & Middle & t' & Ht' & Listed); eauto.
    - destruct threshold as [a| | |]; try easy; simpl in LowSide, HighSide.
      destruct (at_most_spec (value low) a), (at_most_spec (value high) a); easy || lra.
    - intros a (i & Hi & Present & Value); specialize (Split i a Hi Present Value).
      destruct (Extended.at_most (Finite a) threshold); auto.
    - exists t', (Stump.make feature (Finite middle) l r missing); repeat split; try easy.
      intros i Hi Present; specialize (NoInfinity feature i); rewrite !plain_answer by easy.
      cbn [Stump.feature Stump.threshold]; destruct (X feature i) as [a| | |] eqn:Value; try easy.
      specialize (Split i a Hi Present Value); destruct (Extended.at_most (Finite a) threshold);
        cbn; destruct (at_most_spec a middle); easy || lra.
  Qed.
End Table.

Lemma error_of_the_search m K X y w n cuts :
  (0 < K)%nat -> distribution m w -> among m K y -> every_row n (fun t => snd (cuts t) <> NaN) ->
  exists first, wins m K X y w n cuts first /\
    (1 - TOLERANCE) * weighted_error m w y (answer m X (search m K X y w n cuts)) <=
    cost m K X y w cuts first.
Proof.
  intros HK Hw Hy Numbers; pose proof (proj1 Hw) as Signs.
  destruct (the_search_follows_the_rules m K X y w n cuts HK Signs)
    as (first & Wins & Cut & Labels).
  exists first; split; [exact Wins|]; set (found := search m K X y w n cuts) in *.
  set (own := table m X y w cuts first) in *.
  assert (Own : forall b, every_row K (fun c => 0 <= own b c))
    by (intros b c _; now apply table_not_negative).
  assert (Empty : forall b,
    any K (fun c => less 0 (own b c)) = false -> every_row K (fun c => own b c = 0)).
  { intros b; destruct (any_spec K (fun c => less 0 (own b c))) as [|None]; [easy|intros _ c Hc].
    destruct (Own b c Hc) as [Positive|]; [destruct None; exists c|easy].
    now destruct (less_spec 0 (own b c)). }
  replace (weighted_error _ _ _ _) with (sum 3 (fun b => loss K (own b) (label_of found b))).
  - rewrite <- sum_scale; apply sum_le; intros b Hb; destruct (Labels b Hb) as (Known & Ties & _).
    fold (own b); unfold deciding in Ties; destruct (any K _) eqn:Any in Ties.
    + now apply loss_of_a_tie.
    + unfold loss; rewrite (sum_eq K _ (fun _ => 0)), sum_constant.
      * pose proof (least_loss_not_negative K (own b) HK (Own b)); lra.
      * intros c Hc; rewrite (Empty b Any c Hc); now destruct (_ =? _).
  - destruct first as [|t].
    + assert (Total : forall b, deciding K (own b) (class_weight m y w) = class_weight m y w).
      { intros b; unfold deciding;
          destruct (any_spec K (fun c => less 0 (own b c))) as [[c [_ Some]]|];
          [|easy]. destruct b; [easy|]; cbn in Some; now destruct (less_spec 0 0); [lra|]. }
      assert (Constant : every_row 3 (fun b => label_of found b = label_of found O)).
      { intros b Hb; eapply the_first_is_unique; [|apply (Labels b Hb)|apply (Labels O); lia].
        now rewrite !Total. }
      assert (Nothing : forall label, loss K (fun _ => 0) label = 0)
        by (intros; rewrite loss_is, sum_constant; destruct (_ <? _); ring).
      transitivity (loss K (class_weight m y w) (label_of found O)).
      { cbn [sum]; change (own 1%nat) with (fun _ : nat => 0);
          change (own 2%nat) with (fun _ : nat => 0).
        rewrite !Nothing; change (own O) with (class_weight m y w); ring. }
      rewrite error_of_distribution, (loss_by_row m K) by assumption; apply sum_eq; intros i _.
      destruct (answer_is m X found i) as (b & Hb & -> & _);
        [congruence|now rewrite (Constant b Hb)].
    + rewrite (error_of_a_stump m K), Cut; try easy.
      change (snd (Stump.feature found, Stump.threshold found) <> NaN); rewrite Cut.
      apply Numbers; destruct Wins; lia.
Qed.

(** Given `every_cut`, the plain search finds a stump whose weighted error is at most
$(1 + \tau) / (1 - \tau)$ times that of any other stump, with any feature, threshold and labels.
Values may be missing, and rows may have no weight. The two $\tau$ come from the ties between cuts
  and
between classes, which fall as [the rules](rules.md#stump) say. A cut that the accelerator's
inequality `error_floor` rules out cannot win.

Source: FindAttrTest, in [Freund and Schapire (1996)](cite.md#freund-schapire-1996). *)
Theorem stump_is_best m K features X y w present n cuts other :
  distribution m w -> among m K y ->
  (forall feature i, isinf (X feature i) = false) ->
  every_row m (fun i => present i = false -> w i = 0) ->
  has_every_cut m features X present n cuts -> every_row n (fun t => snd (cuts t) <> NaN) ->
  (Stump.feature other < features)%nat -> Stump.threshold other <> NaN ->
  let error stump := weighted_error m w y (answer m X stump) in
  (1 - TOLERANCE) * error (search m K X y w n cuts) <= (1 + TOLERANCE) * error other.
Proof.
  intros Hw Hy NoInfinity Absent Every Numbers Known Number error; pose proof tolerance_is_small.
  assert (HK : (0 < K)%nat).
  { destruct m; [destruct Hw as [_ One]; simpl in One; lra|specialize (Hy O); simpl in Hy; lia]. }
  destruct (error_of_the_search m K X y w n cuts HK Hw Hy Numbers)
    as (first & (_ & Wins & _) & Found).
  destruct (a_listed_stump_agrees m features X present n cuts other NoInfinity Every Known Number)
    as (t & same & Ht & Cut & SameNumber & Agrees).
  specialize (Wins (S t) ltac:(lia)); cbv beta in Wins.
  enough (cost m K X y w cuts (S t) <= error other) by (unfold error in *; nra).
  replace (error other) with (error same).
  - unfold error; rewrite (error_of_a_stump m K), <- Cut by assumption; apply sum_le; intros b _.
    apply least_loss_is_least; [exact HK|]; intros c _.
    apply (table_not_negative m X y w cuts (S t)), Hw.
  - unfold error; rewrite !error_of_distribution by exact Hw; apply sum_eq; intros i Hi.
    destruct (present i) eqn:Present; [now rewrite (Agrees i Hi Present)|].
    rewrite (Absent i Hi Present); now do 2 destruct (_ =? _).
Qed.

(* Cut t lies in a bin. If the bin's floor is above what some candidate costs, t does not win. *)
Theorem a_cut_that_is_ruled_out_cannot_win m K X y w n cuts bins left inside right bin t other :
  let weights := table m X y w cuts (S t) in
  let floor := error_floor K bins left inside right bin + least_loss K (weights 2%nat) in
  (0 < K)%nat ->
  every_row K (fun c =>
    left c bin <= weights 0%nat c /\ right c bin <= weights 1%nat c /\
    weights 0%nat c + weights 1%nat c = left c bin + inside c bin + right c bin) ->
  (other <= n)%nat -> floor > cost m K X y w cuts other * (1 + TOLERANCE) ->
  ~ wins m K X y w n cuts (S t).
Proof.
  intros weights floor HK InBin Hother Above (_ & Wins & _); specialize (Wins other ltac:(lia)).
  enough (floor <= cost m K X y w cuts (S t)) by (cbv beta in Wins; lra).
  unfold floor, cost; cbn [sum]; fold weights; unfold least_loss at 2 3.
  destruct (maximum_is_reached K (weights 0%nat) HK) as (a & Ha & ->).
  destruct (maximum_is_reached K (weights 1%nat) HK) as (b & Hb & ->).
  destruct (error_floor_is_the_least_error left inside right bin K bins HK) as [_ Least].
  specialize (Least a b (conj Ha Hb)); unfold at_best, in_all in Least.
  rewrite (sum_eq K _ (fun c => weights 0%nat c + weights 1%nat c)), sum_plus in Least
    by (intros c Hc; symmetry; apply (InBin c Hc)).
  pose proof (InBin a Ha); pose proof (InBin b Hb); cbv beta in *.
  destruct (Nat.eqb_spec a b) as [->|]; lra.
Qed.

(* Two rows with the values 0 and 1, and the cuts at 1/2 and at infinity. *)
Example stump_is_best_is_not_vacuous :
  let X (_ i : nat) := Finite (if i =? 0 then 0 else 1) in
  let cuts t := (O, if t =? 0 then Finite (1 / 2) else Infinity) in
  distribution 2 (fun _ => 1 / 2) /\ among 2 2 (fun i => i) /\
  (forall feature i, isinf (X feature i) = false) /\
  has_every_cut 2 1 X (fun _ => true) 2 cuts /\ every_row 2 (fun t => snd (cuts t) <> NaN).
Proof.
  intros X cuts; split; [split; [intros i _|simpl]; lra|]; do 2 (split; [easy|]); split.
  - intros feature Known; replace feature with O by lia; split; [exists 1%nat; auto|].
    intros low high (i & _ & _ & [= <-]) (l & _ & _ & [= <-]) Order _; exists (1 / 2).
    split; [destruct (i =? 0), (l =? 0); lra|exists O; auto].
  - intros t _; simpl; now destruct (t =? 0).
Qed.
