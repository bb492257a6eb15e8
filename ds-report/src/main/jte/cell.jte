@import dvdstore.report.view.internal.TableStyles
@param String text
!{var pieces = TableStyles.pieces(text);}@for(int n = 0; n < pieces.size(); n++)@if(n > 0)<wbr>@endif${pieces.get(n)}@endfor